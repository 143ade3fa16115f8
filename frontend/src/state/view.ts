import { memo } from "../shared/memo";
import type { Board } from "./board";
import type { Drag } from "./drag";
import type { PairKind, Reply, Side } from "./protocol";
import type { Store } from "./store";

export interface Panel {
  el: Element;
  update(): void;
}

/** What one view of an explorer is pointing at. None of it reaches the kernel or another view. */
export class View {
  /** The side and the item that the dropdowns act on. */
  side: Side = "predicted";
  cursor = 0;
  hovered: number | undefined;
  hoveredSide: Side | undefined;
  /** Items that a table cell or a summary is pointing out. */
  marked: Int32Array | undefined;
  drag: Drag | undefined;
  measure: string | undefined;
  pairKind: PairKind | undefined;
  isDoubled = false;
  tab: string | undefined;
  isColouredByScore = true;
  showsTools = false;
  isFullScreen = false;
  /** Set by a teacher until the room has voted. Nothing on screen may then give a score away. */
  hidesScores = false;
  hasEdited = false;
  /** Set by the status panel, which owns the live region. */
  announce: (text: string) => void = () => {};
  private readonly atCursor = memo<Int32Array>();

  constructor(
    readonly store: Store,
    /** Aborted when the view is removed. */
    readonly signal: AbortSignal,
  ) {}

  set(changes: Partial<View>): void {
    const entries = Object.entries(changes);
    if (entries.every(([name, value]) => this[name as keyof View] === value)) return;
    Object.assign(this, changes);
    this.store.changed();
  }

  shows(panel: string): boolean {
    return this.store.sections.items.panels.includes(panel);
  }

  get board(): Board {
    return this.store.boards[this.side];
  }

  /** What the dropdowns move: the selection, or else the item at the cursor. */
  get itemsInHand(): Int32Array {
    const [{ selection }, { cursor }] = [this.store, this];
    return selection.length ? selection : this.atCursor([cursor], () => Int32Array.of(cursor));
  }

  /** Put one item in hand, in place of any selection. */
  pickItem(cursor: number): void {
    if (this.store.selection.length) this.store.edit({ op: "select", items: new Int32Array() });
    this.set({ cursor });
  }

  /** Forget whatever referred to the previous items. */
  startAfresh(): void {
    this.cursor = 0;
    this.hovered = this.marked = this.drag = undefined;
  }

  /** The terms of the selected score's formula. */
  get uses(): string[] {
    return this.measure ? this.store.measure(this.measure).uses : [];
  }

  /** The scores that colour the items, if they do. */
  get shadingScores(): Float32Array | undefined {
    return this.isColouredByScore ? this.itemScores?.scores : undefined;
  }

  /** The per-item scores, while their tab is open. */
  get itemScores(): Reply<"itemScores"> | undefined {
    return this.tab === "items" ? this.store.itemScores : undefined;
  }
}
