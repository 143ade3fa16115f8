// Items and clusters as the entries of a picker.

import type { Choice } from "../shared/dom";
import { shortened } from "../shared/format";
import { namedClusters } from "../state/board";
import type { View } from "../state/view";

const MOST_CLUSTERS_LISTED = 40;
const LONGEST_OPTION = 40;

export const NEW_CLUSTER: Choice = ["new", "a new cluster"];

/** A search box needs the whole name, to match what is typed. */
export function choice(value: number, text: string, isSearchable: boolean): Choice {
  return [String(value), isSearchable ? text : shortened(text, LONGEST_OPTION)];
}

/** The clusters of the side that the view acts on. */
export function clusterChoices({ store, side, board }: View) {
  const isSearchable = !board.isSmall && board.clusters.size > MOST_CLUSTERS_LISTED;
  const of = (id: number) => choice(id, store.clusterText(side, id), isSearchable);
  const named = () => namedClusters(board).map(({ id }) => of(id));
  const blank: Choice = ["", isSearchable ? "" : "Choose…"];
  return { isSearchable, of, named, blank };
}
