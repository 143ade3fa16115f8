import { sideName } from "../panels/choices";
import { listed, plural, shortened } from "../shared/format";
import { clustersOf } from "../state/board";
import { type Side, UNASSIGNED } from "../state/protocol";
import type { Store } from "../state/store";
import type { View } from "../state/view";

const LONGEST_NAME = 60;

export function describeItem(view: View, item: number, sides: readonly Side[]): string {
  const { store } = view;
  const places = sides
    .filter((side) => store.boards[side].style !== "tree")
    .map((side) => {
      const names = clustersOf(store.boards[side], item).map((id) => store.clusterText(side, id));
      return `${sideName(view, side)} ${shortened(listed(names), LONGEST_NAME)}`;
    });
  return [`Item ${shortened(store.itemText(item), LONGEST_NAME)}`, ...places].join(", ");
}

export function describeItems(store: Store, items: Int32Array): string {
  return items.length === 1 ? `item ${store.itemText(items[0])}` : plural(items.length, "item");
}

export function describeTarget(store: Store, side: Side, id: number): string {
  if (id === store.boards[side].spare) return "a new cluster";
  return id === UNASSIGNED ? "the unassigned" : `cluster ${store.clusterText(side, id)}`;
}
