// Which colour each item has, and which items stand out.

import { clusterColour, scoreColour } from "../shared/colours";
import type { Board } from "../state/board";
import { UNASSIGNED } from "../state/protocol";
import type { Stage } from "./stage";

const SCORE_SHADES = 32;

export interface Paint {
  /** Item `i` has the colour `colours[shades[i] + 1]`, and a second one if it is shared. */
  colours: string[];
  shades: Int32Array;
  seconds: Int32Array | undefined;
}

/** Everything that `paintOf` depends on. */
export function paintInputs(stage: Stage): unknown[] {
  return [stage.board, stage.view.shadingScores ?? lender(stage)];
}

export function paintOf(stage: Stage): Paint {
  const { drawing } = stage;
  const scores = stage.view.shadingScores;
  if (scores) {
    const ramp = Array.from({ length: SCORE_SHADES + 1 }, (_, i) =>
      scoreColour(drawing, i / SCORE_SHADES),
    );
    const shades = Int32Array.from(scores, (score) =>
      Number.isNaN(score) ? UNASSIGNED : Math.round(score * SCORE_SHADES),
    );
    return { colours: [drawing.unassignedColour, ...ramp], shades, seconds: undefined };
  }
  const { clusters, codes, memberships } = lender(stage);
  const colours: string[] = [];
  for (const { id, colour } of clusters.values()) colours[id + 1] = clusterColour(drawing, colour);
  const seconds = memberships ? codes.slice() : undefined;
  memberships?.items.forEach((item, i) => {
    (seconds as Int32Array)[item] = memberships.clusters[i];
  });
  return { colours, shades: codes, seconds };
}

/** The items to pick out from the rest, if any. */
export function highlighted({ view, store }: Stage): Int32Array | undefined {
  return view.marked ?? (store.selection.length ? store.selection : undefined);
}

/** The side whose clusters lend their colours to this diagram's items. */
function lender({ board, store, view }: Stage): Board {
  if (board.style !== "points") return store.boards.reference;
  return view.colourBy === "own" ? board : store.boards[view.colourBy];
}
