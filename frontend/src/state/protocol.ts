// What Python sends (clusterviz/widget/feed.py) and accepts (messages.py, questions.py).
// challenges.py and landscapes.py add their own fields and edits.

export const SIDES = ["reference", "predicted"] as const;
export type Side = (typeof SIDES)[number];
export type BySide<T> = Record<Side, T>;

export const PAIR_KINDS = ["tp", "fn", "fp", "tn"] as const;
export type PairKind = (typeof PAIR_KINDS)[number];

export const UNASSIGNED = -1;

/** A score: null where it is undefined, and a string where it is infinite. */
export type Value = number | string | null;
export type Policy = "drop" | "singletons" | "cluster";
export type SliderName = "shuffle" | "skew" | "n_clusters" | "r";

export interface Drawing {
  width: number;
  smallBoard: number;
  itemRadius: number;
  outlineMargin: number;
  seats: Float32Array;
  colours: string[];
  unassignedColour: string;
  pairColours: Record<PairKind, string>;
  scoreRamp: string[];
}

/** Per-item values from `color_by=`. A missing one has the code -1, or is NaN. */
export type Colouring =
  | { name: string; kind: "categories"; codes: Int32Array; texts: string[] }
  | { name: string; kind: "numbers"; values: Float32Array; low: number; high: number };

export interface Items {
  epoch: number;
  count: number;
  /** Both are null where items go by position. */
  texts: string[] | null;
  literals: string[] | null;
  imports: string[];
  points: Float32Array | null;
  firstCodes: BySide<Int32Array | null>;
  titles: BySide<string>;
  colourings: Colouring[];
  /** Whether either side had overlaps when it was loaded. */
  hadOverlaps: boolean;
  scenario: string;
  description: string;
  experiment: string | null;
  scenarios: { name: string; title: string }[];
  drawing: Drawing;
  panels: string[];
  panelsChosen: boolean;
}

/** Indexed by cluster id. */
export interface Names {
  texts: string[];
  /** From `palette=`, as #rrggbb. Null leaves a cluster its numbered colour. */
  colours: (string | null)[];
  literals: string[];
  imports: string[];
}

export interface Memberships {
  items: Int32Array;
  clusters: Int32Array;
}

export interface Keyframe {
  style: "bubbles" | "overlaps" | "points" | "tree";
  height: number;
  codes: Int32Array;
  xy: Float32Array | null;
  memberships: Memberships | null;
  brackets: Float32Array;
  source: string | null;
}

export interface SideFrame {
  version: number;
  ids: Int32Array;
  canReplay: boolean;
  spare: number[];
  colours: Int32Array;
  centres: Float32Array;
  radii: Float32Array;
  anchors: Float32Array;
  spacing: number;
  vacancy: [x: number, y: number, radius: number] | null;
  patch: { items: Int32Array; codes: Int32Array; xy: Float32Array };
}

export interface Score {
  key: string;
  value: Value;
  bounds?: [number, number];
  /** Null in a preview that leaves the formulas out. */
  mathml?: string | null;
  reason?: string | null;
  obstacle?: string;
  error?: string;
}

export interface Results {
  scores: Score[];
  counts: Record<PairKind | "h_reference" | "h_predicted" | "mi", number> | null;
}

export interface Measure {
  key: string;
  label: string;
  title: string;
  family: string;
  caveat: string;
  uses: string[];
  /** The legend of its formula. */
  legend: { mathml: string; meaning: string }[];
  /** 1 if higher is better, -1 if lower is, and 0 if that is unknown. */
  direction: number;
}

export interface Challenge {
  prompt: string;
  hint: string;
  /** Null while only the kernel can tell, and has not. */
  solved: boolean | null;
  error: string | null;
  /** Empty where the goal is a Python function. */
  conditions: { text: string; isMet: boolean | null }[];
}

export interface Frame {
  revision: number;
  /** Changes with whatever the scores depend on besides the sliders. */
  basis: number;
  /** The slider's drag that the newest undo step belongs to. */
  gesture: string | null;
  sides: BySide<SideFrame>;
  results: Results;
  trails: Record<string, Value[]>;
  notes: string[];
  sliders: Record<SliderName, number>;
  baseClusters: number;
  mostClusters: number;
  unassigned: BySide<Policy>;
  marker: number | null;
  isAsLoaded: boolean;
  canUndo: boolean;
  canRedo: boolean;
  opening: string;
  acks: Record<string, number>;
  notice: string | null;
  locked?: boolean;
  challenge?: Challenge;
  here?: [Value, Value];
}

export interface Curves {
  x: Float32Array;
  label: string;
  runs: number;
  means: Record<string, Value[]>;
}

export interface Landscape {
  axes: [string, string];
  total: number;
  x: Float32Array;
  y: Float32Array;
  counts: Int32Array;
  partitions: Int32Array;
  rivals: [number, number] | null;
  discordance: Value;
}

export interface Sections {
  items: Items;
  names: BySide<Names>;
  catalogue: Measure[];
  curves: Curves | null;
  landscape: Landscape | null;
  selection: Int32Array;
  reference: Keyframe;
  predicted: Keyframe;
  frame: Frame;
}

export type Move = {
  op: "move";
  side: Side;
  items: Int32Array;
  cluster: number;
  isNew?: boolean;
  at?: Float32Array;
};

export type Edit =
  | Move
  | { op: "share"; side: Side; items: Int32Array; cluster: number; isNew?: boolean }
  | { op: "merge"; side: Side; source: number; cluster: number }
  | { op: "split"; side: Side; cluster: number }
  | { op: "shuffleNames"; side: Side }
  | { op: "rename"; side: Side; cluster: number; text: string }
  | { op: "slide"; name: SliderName; value: number; gesture: string }
  | { op: "select"; items: Int32Array }
  | { op: "scenario"; name: string }
  | { op: "measures"; keys: string[] }
  | { op: "policy"; side: Side; policy: Policy }
  | { op: "axes"; keys: [string, string] }
  | { op: "visit"; partition: number }
  | { op: "undo" | "redo" | "reset" };

export interface CheckRow {
  measure: string;
  peer: string;
  ours: Value;
  theirs: Value;
  status: string;
  reason: string;
}

export interface Topics {
  preview: [
    { edit: Partial<Edit>; field: string; options: Option[]; isGuess: boolean },
    { outcomes: (Results | null)[] },
  ];
  itemScores: [object, { scores: Float32Array; mean: number }];
  chance: [{ measure: string; model: string; times: number }, { samples: Value[] }];
  crosscheck: [{ start: number }, { rows: CheckRow[]; hasMore: boolean }];
}

/** A value for one field of an edit. */
export type Option = number | string;
export type Reply<T extends keyof Topics> = Partial<Topics[T][1]> & {
  revision: number;
  error?: string;
};
