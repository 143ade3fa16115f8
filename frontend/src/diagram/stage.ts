import { memo } from "../shared/memo";
import { type Board, type Point, pointAt } from "../state/board";
import type { Drawing, PairKind, Side } from "../state/protocol";
import type { Store } from "../state/store";
import type { View } from "../state/view";
import { Camera } from "./camera";
import { type Shape, shapesOf } from "./shapes";

const [SMALLEST_DOT, SMALLEST_DISC] = [0.55, 2];

/** What the layers and the input handlers of one diagram share. */
export class Stage {
  readonly store: Store;
  lasso: Point[] | undefined;
  private readonly knownShapes = memo<Shape[]>();

  constructor(
    readonly view: View,
    readonly side: Side,
    /** One for each side, and one that both share on an embedding. */
    private readonly cameras: Map<string, Camera>,
  ) {
    this.store = view.store;
  }

  get board(): Board {
    return this.store.boards[this.side];
  }

  get drawing(): Drawing {
    return this.store.sections.items.drawing;
  }

  get size(): Point {
    return [this.drawing.width, this.board.height];
  }

  get canZoom(): boolean {
    return this.board.style === "points" || !this.board.isSmall;
  }

  get camera(): Camera {
    return this.cameras.get(this.cameraKey) ?? WHOLE;
  }

  /** An item's radius on screen. Points grow more slowly than the zoom, so that they part. */
  get radius(): number {
    const growth = this.camera.zoom ** (this.board.style === "points" ? 0.5 : 1);
    // Smaller while pairs are drawn, or neighbours would hide the line between them.
    const share = this.pairKind && this.board.isSmall ? 0.66 : 1;
    const radius = this.board.spacing * this.drawing.itemRadius * growth * share;
    return Math.max(Math.min(radius, 17), this.board.isSmall ? SMALLEST_DISC : SMALLEST_DOT);
  }

  get pairKind(): PairKind | undefined {
    const { tab, pairKind } = this.view;
    return tab === "pairs" || tab === "grid" ? pairKind : undefined;
  }

  get shapes(): Shape[] {
    return this.knownShapes([this.board, this.camera], () => shapesOf(this));
  }

  get drag() {
    return this.view.drag?.side === this.side ? this.view.drag : undefined;
  }

  screenAt(item: number): Point {
    return this.camera.toScreen(pointAt(this.board.xy, item));
  }

  look(factor: number, about?: Point, shift: Point = [0, 0]): void {
    const [width, height] = this.size;
    const camera = this.camera.moved(factor, about ?? [width / 2, height / 2], shift, this.size);
    this.cameras.set(this.cameraKey, camera);
    this.store.changed();
  }

  isInView([x, y]: Point): boolean {
    return x >= 0 && y >= 0 && x <= this.drawing.width && y <= this.board.height;
  }

  private get cameraKey(): string {
    return this.board.style === "points" ? "points" : this.side;
  }
}

const WHOLE = new Camera();
