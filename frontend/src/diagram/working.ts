// One item's element-centric score, worked out: the overlap of its two clusters over the larger.

import { memo } from "../shared/memo";
import { isPartition, itemsWhere } from "../state/board";
import { isCounted } from "../state/pairs";
import { type BySide, SIDES, type Side, UNASSIGNED } from "../state/protocol";
import type { Store } from "../state/store";
import type { View } from "../state/view";

export interface Working {
  /** The items of its cluster on each side, and those that are in both. */
  clusters: BySide<Int32Array>;
  overlap: Int32Array;
}

const known = new WeakMap<View, ReturnType<typeof memo<Working>>>();

/** The item whose working is on show: while Element is selected, the one pointed at. */
export function workedItem(view: View): number | undefined {
  const { measure, store, drag, hovered, cursor } = view;
  const isElement = /^element($|\W)/.test(measure ?? "");
  const isShown =
    isElement && !drag && !view.hidesScores && Object.values(store.boards).every(isPartition);
  return isShown ? (hovered ?? cursor) : undefined;
}

/** Undefined too for an item that is dropped as unassigned. */
export function workingOf(view: View): Working | undefined {
  const { store } = view;
  const item = workedItem(view);
  if (item === undefined || !isCounted(store, item)) return undefined;
  const { unassigned } = store.sections.frame;
  // Items of the same two clusters share their working, so pointing along a cloud costs nothing.
  const codes = SIDES.map((side) => store.boards[side].codes[item]);
  const inputs = [store.boards, unassigned, ...codes, codes.includes(UNASSIGNED) && item];
  const remembered = known.get(view) ?? memo<Working>();
  known.set(view, remembered);
  return remembered(inputs, () => work(store, item));
}

function work(store: Store, item: number): Working {
  const { unassigned } = store.sections.frame;
  const clusterOn = (side: Side) => {
    const { codes } = store.boards[side];
    if (codes[item] === UNASSIGNED && unassigned[side] !== "cluster") return Int32Array.of(item);
    const isMate = (other: number) => codes[other] === codes[item] && isCounted(store, other);
    return itemsWhere(codes.length, isMate);
  };
  const clusters = { reference: clusterOn("reference"), predicted: clusterOn("predicted") };
  const inPredicted = new Set(clusters.predicted);
  return { clusters, overlap: clusters.reference.filter((other) => inPredicted.has(other)) };
}
