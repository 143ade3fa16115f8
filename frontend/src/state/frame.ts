// The facts about the present state that the controls show.

import { markerOf } from "../scoring/curves";
import { plural } from "../shared/format";
import { memoOf } from "../shared/memo";
import { countCodes, sum } from "../shared/numbers";
import { type Policy, SIDES } from "./protocol";
import { isAsLoaded } from "./replica";
import { isPartition, type Labels, type Snapshot } from "./snapshot";

const OUTCOMES: Record<Policy, string> = {
  drop: "left out",
  singletons: "scored as singletons",
  cluster: "scored as one cluster",
};

const assignedIn = memoOf(({ codes }: Labels) => sum(countCodes(codes)));

export function factsOf(state: Snapshot, mostClusters: number) {
  const { base, predicted, sliders, unassigned, r } = state;
  return {
    notes: [...unassignedNotes(state), ...state.notes],
    sliders: { ...sliders, n_clusters: predicted.order.length, r },
    baseClusters: base.order.length,
    mostClusters: isPartition(base) ? Math.min(assignedIn(base), mostClusters) : 0,
    unassigned,
    marker: markerOf(state),
    isAsLoaded: isAsLoaded(state),
  };
}

function unassignedNotes(state: Snapshot): string[] {
  return SIDES.flatMap((side) => {
    const [labels, rule] = [state[side], state.unassigned[side]];
    const count = labels.layout?.style === "tree" ? 0 : labels.codes.length - assignedIn(labels);
    const outcome = `${OUTCOMES[rule]} (unassigned='${rule}')`;
    return count ? `${plural(count, "item")} with no ${side} label: ${outcome}.` : [];
  });
}
