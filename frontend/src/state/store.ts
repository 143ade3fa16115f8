import { Boards } from "../layout/boards";
import { curvesOf } from "../scoring/curves";
import { judged } from "../scoring/goal";
import { landscapeOf } from "../scoring/landscape";
import { partitionsOf, resultsOf } from "../scoring/results";
import { itemScores } from "../scoring/table";
import { shortened, shortenedApart } from "../shared/format";
import { memo } from "../shared/memo";
import { areEqual, sum } from "../shared/numbers";
import type { Board } from "./board";
import { type EditOf, Refusal } from "./edit_types";
import { factsOf } from "./frame";
import { type Health, Link, NEEDS_KERNEL } from "./link";
import { Memory } from "./memory";
import { completed, fieldsOf } from "./outgoing";
import {
  type BySide,
  type Curves,
  type Edit,
  type Landscape,
  type Measure,
  type Reply,
  type Results,
  type Sections,
  SIDES,
  type Side,
  UNASSIGNED,
} from "./protocol";
import { Replica } from "./replica";
import type { Library, SentFrame } from "./sent";
import { Trails } from "./trails";
import type { Model } from "./wire";

// Where only Python can score an edit, a nearby kernel answers within this. One frame then shows
// both the edit and its scores, with no flash of waiting in between.
const GRACE_MS = 50;

/**
 * The kernel's last word, with this browser's unanswered edits made on top of it.
 * One for all views, which it tells of each `edit` at once and of each `change`
 * when there is something to draw.
 */
export class Store extends EventTarget {
  readonly link: Link;
  replica!: Replica;
  sections!: Sections;
  boards!: BySide<Board>;
  selection: Int32Array = new Int32Array();
  private readonly memory: Memory;
  private readonly layout = new Boards();
  private readonly trails = new Trails();
  private learnt: SentFrame | undefined;
  private notice: string | null = null;
  private revision = 0;
  private edits = 0;
  private isQueued = false;
  private grace = 0;
  private readonly known = {
    catalogue: memo<Measure[]>(),
    names: memo<Sections["names"]>(),
    revision: memo<number>(),
    results: memo<Results>(),
    curves: memo<Curves | null>(),
    landscape: memo<Landscape | undefined>(),
    itemScores: memo<{ reply?: Reply<"itemScores"> }>(),
    labels: memo<Record<string, string[]>>(),
  };

  constructor(
    model: Model,
    readonly library: Library,
    health: Health,
  ) {
    super();
    this.link = new Link(model, health, () => {
      this.catchUp();
      this.changed();
    });
    this.memory = new Memory(library, this.link.sent.setup);
    this.catchUp();
  }

  edit(asked: Edit): void {
    const before = this.replica.present;
    const edit = completed(asked, before);
    const id = `${this.link.client}${++this.edits}`;
    this.notice = this.make(edit, id, this.link.hasKernel);
    if (this.notice === null && this.link.hasKernel) {
      const scenario = before.dataset.items.scenario;
      this.link.submit({ edit, id, scenario, fields: fieldsOf(edit, before) });
    }
    this.derive();
    // A kernel on this machine would take the processor from the frame that shows the edit.
    if (this.isWaiting) this.link.flush();
    else requestAnimationFrame(() => setTimeout(() => this.link.flush()));
    this.dispatchEvent(new CustomEvent("edit", { detail: edit }));
    if (!this.isWaiting || this.link.health !== "fine") this.changed();
    else this.grace ||= setTimeout(() => this.changed(), GRACE_MS);
  }

  /** The scores that an edit would give, as far as the browser can tell by itself. */
  preview(edit: Edit): Results | undefined {
    try {
      const after = this.replica.after(edit);
      const results = after && resultsOf(after, this.measures);
      if (!results?.counts) return undefined;
      return { ...results, scores: results.scores.filter(({ isWaiting }) => !isWaiting) };
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  }

  /** Resolves once the kernel has seen every edit, so that a question is about what is on show. */
  async settled(): Promise<void> {
    while (!this.isSettled) {
      await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
    }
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

  /** The newest unanswered edit of a kind. */
  latest<Op extends Edit["op"]>(op: Op, test: (edit: EditOf<Op>) => boolean = () => true) {
    const edits = this.link.pending.map(({ edit }) => edit).filter((edit) => edit.op === op);
    return (edits as EditOf<Op>[]).findLast(test);
  }

  /** Whether the kernel, if there is one, has seen every edit. */
  get isSettled(): boolean {
    return !this.link.hasKernel || !this.link.pending.length;
  }

  /** Whether something on show lacks what only Python can give. */
  get isWaiting(): boolean {
    const { results, challenge } = this.sections.frame;
    const lacksScore = results.scores.some(({ isWaiting }) => isWaiting);
    return lacksScore || challenge?.solved === null || !this.replica.present.isKnown;
  }

  /** What to say in its place. */
  get excuse(): string {
    if (!this.link.hasKernel) return "Needs Python";
    return this.isSettled ? "Python was interrupted" : "Waiting for the kernel";
  }

  get results(): Results {
    return this.sections.frame.results;
  }

  /** Each item's element-centric score, or undefined while the kernel works on them. */
  get itemScores(): Reply<"itemScores"> | undefined {
    const { present } = this.replica;
    const partitions = partitionsOf(present);
    if (!partitions && !this.isSettled) return undefined;
    return this.known.itemScores([present], () => {
      const scores = partitions && itemScores(partitions);
      const scored = scores?.filter((score) => !Number.isNaN(score));
      if (scored) return { reply: { scores, mean: sum(scored) / scored.length } };
      const awaited = {};
      this.link.ask("itemScores", {}).then((reply) => {
        Object.assign(awaited, { reply });
        this.changed();
      });
      return awaited;
    }).reply;
  }

  get curves(): Curves | null {
    const { present, measures } = this.replica;
    return this.known.curves([present.dataset, ...measures], () =>
      curvesOf(present.dataset, this.measures),
    );
  }

  /** Undefined if there is none, or while only the kernel has an axis' scores. */
  get landscape(): Landscape | undefined {
    const [classes, { axes = [], present }] = [this.link.sent.landscape, this.replica];
    const measures = axes.map((key) => this.measure(key));
    return this.known.landscape(
      [classes, ...axes],
      () => classes && landscapeOf(classes, measures, present),
    );
  }

  trail(key: string) {
    return this.trails.of(key);
  }

  measure(key: string): Measure {
    return this.catalogue.find((measure) => measure.key === key) as Measure;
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
    const known = this.known.labels([this.sections.names], () => ({}));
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

  private get catalogue(): Measure[] {
    const own = this.link.sent.catalogue;
    return this.known.catalogue([own], () => [...this.library.measures, ...own]);
  }

  private get measures(): Measure[] {
    return this.replica.measures.flatMap((key) => this.measure(key) ?? []);
  }

  /** Makes an edit in the replica. Returns why it could not, or null. */
  private make(edit: Edit, id: string, mayWait: boolean): string | null {
    try {
      if (!this.replica.apply(edit, mayWait) && !mayWait) return NEEDS_KERNEL;
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      throw error;
    }
    if (mayWait) this.memory.states.set(id, this.replica.present);
    return null;
  }

  private catchUp(): void {
    const { sent, pending } = this.link;
    if (sent.frame !== this.learnt) {
      this.learnt = sent.frame;
      this.notice = sent.frame.notice ?? this.notice;
      const kept = pending.map(({ id }) => id);
      this.memory.learn(sent, this.replica?.present, kept);
      this.replica = new Replica(sent, this.memory);
      for (const { edit, id, scenario } of pending) {
        // The kernel too drops an edit that was made on other items.
        const isStale = scenario !== this.replica.present.dataset.items.scenario;
        if (!isStale || !("side" in edit || "items" in edit)) this.make(edit, id, true);
      }
    }
    this.derive();
  }

  private derive(): void {
    const { known, replica, catalogue, link } = this;
    const [{ present }, { locked, challenge }] = [replica, link.sent.frame];
    const { items, names } = present.dataset;
    this.boards = this.layout.of(present);
    if (!areEqual(this.selection, replica.selection)) this.selection = replica.selection;
    const scored = [present, catalogue, ...replica.measures];
    const results = known.results([present.answer, ...scored], () =>
      resultsOf(present, this.measures),
    );
    this.trails.record(items, replica.step, results.scores);
    const canReach = (states: Replica["past"]) =>
      link.hasKernel ? states.length > 0 : Boolean(states.at(-1)?.isKnown);
    const [reference, predicted] = SIDES.map((side) => names[side].table);
    this.sections = {
      items,
      names: known.names([reference, predicted], () => ({ reference, predicted })),
      catalogue,
      frame: {
        ...factsOf(present, this.library.mostClusters),
        revision: known.revision(scored, () => ++this.revision),
        results,
        canUndo: canReach(replica.past),
        canRedo: canReach(replica.future),
        notice: this.notice,
        locked,
        challenge: challenge && judged(challenge, present, (key) => this.measure(key)),
      },
    };
  }
}
