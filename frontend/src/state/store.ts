import { shortened, shortenedApart } from "../shared/format";
import { memo } from "../shared/memo";
import { type Board, readBoard, withMove } from "./board";
import { Link, type Pending } from "./link";
import {
  type BySide,
  type Edit,
  type Measure,
  type Move,
  type Reply,
  type Results,
  type Sections,
  SIDES,
  type Side,
  type Topics,
  UNASSIGNED,
  type Value,
} from "./protocol";
import { type Model, type Packed, unpack } from "./wire";

// A nearby kernel answers within this, and then one frame shows both the edit and its scores.
// Drawing the edit alone first would hold the scores back by a frame or two.
const GRACE_MS = 50;

// What the browser can show by itself, and so all that it offers once the kernel has gone.
const OWN_OPS: Edit["op"][] = ["move", "select", "undo", "redo"];

const SECTION_NAMES = [
  ...SIDES,
  ...(["items", "names", "catalogue", "curves", "landscape", "selection", "frame"] as const),
];

type EditOf<Op> = Extract<Edit, { op: Op }>;

/**
 * The kernel's last word with this browser's unanswered edits laid over it.
 * One for all views, which it tells of each `edit` at once and of each `change`
 * when there is something to draw.
 */
export class Store extends EventTarget {
  readonly sections = {} as Sections;
  readonly link: Link;
  boards = {} as BySide<Board>;
  private readonly packed = new Map<string, Packed | null>();
  private readonly builders = { reference: this.builder(), predicted: this.builder() };
  private readonly labels = memo<Record<string, string[]>>();
  private readonly knownItemScores = memo<{ reply?: Reply<"itemScores">; isAsking: boolean }>();
  private isQueued = false;
  private grace = 0;

  constructor(private readonly model: Model) {
    super();
    this.link = new Link(model, () => this.changed());
    this.read();
    // Hosts set a message's sections one by one, so read them all once the last has landed.
    model.on("change:_cv_frame", () =>
      queueMicrotask(() => {
        this.read();
        this.changed();
      }),
    );
  }

  /** `results` are those of the edit's preview, to show until the kernel answers. */
  edit(edit: Edit, results?: Results): void {
    if (this.link.health === "gone" && !OWN_OPS.includes(edit.op)) {
      this.changed();
      return;
    }
    const promised = results && { results, footing: this.footing(edit) };
    this.link.submit({ edit: { ...edit, epoch: this.sections.items.epoch }, promised });
    this.buildBoards();
    this.dispatchEvent(new Event("edit"));
    if (promised || edit.op === "select") this.changed();
    else this.grace ||= setTimeout(() => this.changed(), GRACE_MS);
  }

  ask<T extends keyof Topics>(topic: T, question: Topics[T][0]): Promise<Reply<T>> {
    return this.link.ask(topic, question, this.sections.items.epoch);
  }

  /** Tell the views, once, when the work in hand is done. */
  changed(): void {
    if (this.isQueued) return;
    this.isQueued = true;
    queueMicrotask(() => {
      this.isQueued = false;
      clearTimeout(this.grace);
      this.grace = 0;
      this.dispatchEvent(new Event("change"));
    });
  }

  /** The newest unanswered edit of a kind, which a control shows in place of the kernel's value. */
  latest<Op extends Edit["op"]>(op: Op, test: (edit: EditOf<Op>) => boolean = () => true) {
    return (this.edits.filter((edit) => edit.op === op) as EditOf<Op>[]).findLast(test);
  }

  /** The unanswered moves that stand, and those that an unanswered undo has taken back. */
  get moves(): { done: Move[]; undone: Move[] } {
    const [done, undone]: Edit[][] = [[], []];
    for (const edit of this.edits) {
      if (edit.op === "undo") undone.push(...done.splice(-1));
      else if (edit.op === "redo") done.push(...undone.splice(-1));
      else if (edit.op !== "select" && edit.op !== "measures") {
        done.push(edit);
        undone.length = 0;
      }
    }
    const isMove = (edit: Edit) => edit.op === "move";
    return { done: done.filter(isMove), undone: undone.filter(isMove) };
  }

  private get edits(): Edit[] {
    const { epoch } = this.sections.items;
    return this.link.pending.map(({ edit }) => edit).filter((edit) => edit.epoch === epoch);
  }

  get isUnconfirmed(): boolean {
    return this.link.pending.length > 0;
  }

  get hasMoved(): boolean {
    return this.latest("move") !== undefined;
  }

  /** Each item's element-centric score. Reading this keeps them fresh. */
  get itemScores(): Reply<"itemScores"> | undefined {
    const { items, frame } = this.sections;
    const known = this.knownItemScores([items], () => ({ isAsking: false }));
    if (!known.isAsking && (known.reply?.revision ?? -1) < frame.revision) {
      known.isAsking = true;
      this.ask("itemScores", {}).then((reply) => {
        Object.assign(known, { reply, isAsking: false });
        this.changed();
      });
    }
    return known.reply;
  }

  get selection(): Int32Array {
    return this.latest("select")?.items ?? this.sections.selection;
  }

  /** Whether the kernel has seen every edit that could change a score. */
  get isSettled(): boolean {
    return !this.unscored.length;
  }

  /**
   * A mark of all that an edit's scores depend on, or undefined if unanswered edits leave that
   * open. A slider's does not change as it moves, so its previews last for a whole drag.
   */
  footing(edit: Partial<Edit>, earlier = this.unscored): string | undefined {
    const { revision, basis, sliders } = this.sections.frame;
    if (edit.op !== "slide") return earlier.length ? undefined : String(revision);
    const isAlone = earlier.every(({ edit: e }) => e.op === "slide" && e.name === edit.name);
    const others = Object.entries(sliders).filter(([name]) => name !== edit.name);
    return isAlone ? `${basis} ${others}` : undefined;
  }

  /** Whether the scores on show are older than the last edit. */
  get isWaiting(): boolean {
    return !this.isSettled && !this.promised;
  }

  get results(): Results {
    return this.promised ?? this.sections.frame.results;
  }

  trail(key: string): Value[] {
    const trail = this.sections.frame.trails[key] ?? [];
    const promised = this.promised?.scores.find((score) => score.key === key);
    if (!promised) return trail;
    const continues = this.latest("slide")?.gesture === this.sections.frame.gesture;
    return [...(continues ? trail.slice(0, -1) : trail), promised.value];
  }

  measure(key: string): Measure {
    return this.sections.catalogue.find((measure) => measure.key === key) as Measure;
  }

  itemText(item: number): string {
    return this.sections.items.texts?.[item] ?? String(item);
  }

  clusterText(side: Side, id: number): string {
    return id === UNASSIGNED ? "unassigned" : this.sections.names[side].texts[id];
  }

  /** A cluster's name in at most so many letters, and unlike the others' where that can be. */
  clusterLabel(side: Side, id: number, most: number): string {
    const text = this.clusterText(side, id);
    if (id === UNASSIGNED || text.length <= most) return shortened(text, most);
    const known = this.labels([this.sections.names], () => ({}));
    known[`${side} ${most}`] ??= shortenedApart(this.sections.names[side].texts, most);
    return known[`${side} ${most}`][id];
  }

  canEdit(side: Side): boolean {
    const isLocked = side === "reference" && this.sections.frame.locked;
    return !isLocked && this.boards[side].style !== "tree";
  }

  /** Whether a drop may add a membership instead of replacing them all. */
  get hasOverlaps(): boolean {
    return this.sections.items.hadOverlaps || SIDES.some((side) => this.boards[side].memberships);
  }

  private get unscored(): Pending[] {
    return this.link.pending.filter(({ edit }) => edit.op !== "select");
  }

  private get promised(): Results | undefined {
    const earlier = this.unscored;
    const { edit, promised } = earlier.pop() ?? {};
    if (!edit || !promised || promised.footing !== this.footing(edit, earlier)) return undefined;
    // Only a move is drawn without the kernel, and scores must not stay ahead of the diagrams.
    const isStranded = edit.op !== "move" && ["silent", "gone"].includes(this.link.health);
    return isStranded ? undefined : promised.results;
  }

  private read(): void {
    for (const name of SECTION_NAMES) {
      const packed = this.model.get(`_cv_${name}`);
      if (packed === this.packed.get(name)) continue;
      this.packed.set(name, packed);
      Object.assign(this.sections, { [name]: packed && unpack(packed) });
    }
    this.link.acknowledge(this.sections.frame);
    this.buildBoards();
  }

  private buildBoards(): void {
    const [reference, predicted] = SIDES.map((side) => this.builders[side](side));
    if (reference === this.boards.reference && predicted === this.boards.predicted) return;
    this.boards = { reference, predicted };
  }

  /** A board stays the same object until it changes, which is how panels know to skip work. */
  private builder(): (side: Side) => Board {
    const confirmed = memo<Board>();
    let last = { start: undefined as Board | undefined, moves: [] as Move[], board: {} as Board };
    return (side) => {
      const { items, frame } = this.sections;
      const start = confirmed([items, frame.sides[side].version], () =>
        readBoard(this.sections, side),
      );
      const moves = this.moves.done.filter((move) => move.side === side);
      const continues = last.start === start && last.moves.every((move, i) => move === moves[i]);
      let board = continues ? last.board : start;
      for (const move of moves.slice(continues ? last.moves.length : 0)) {
        board = withMove(board, move, items.drawing);
      }
      last = { start, moves, board };
      return board;
    };
  }
}
