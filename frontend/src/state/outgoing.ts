// An edit on its way from a control to the kernel. clusterviz/engine/protocol.py reads it.

import { membersOf } from "./board";
import { half, passedAround } from "./label_edits";
import type { Edit } from "./protocol";
import type { Snapshot } from "./snapshot";

/** Makes an edit's random choices, so that the browser and the kernel reach the same result. */
export function completed(edit: Edit, state: Snapshot): Edit {
  if (edit.op === "shuffleNames") return { ...edit, names: passedAround(state[edit.side].order) };
  if (edit.op !== "split") return edit;
  const [labels, { items, names }] = [state[edit.side], state.dataset];
  const movers = half(membersOf(labels, edit.cluster), items.points);
  const [cluster] = names[edit.side].fresh(labels.order, 1);
  return { ...edit, source: edit.cluster, items: movers, cluster };
}

/** Clusters go by their keys, and many items as a mask, so that no message grows large. */
export function fieldsOf(edit: Edit, { dataset }: Snapshot): object {
  const keyOf = (id: number) => dataset.names["side" in edit ? edit.side : "predicted"].keyOf(id);
  const writers: Record<string, (value: never) => unknown> = {
    cluster: keyOf,
    source: keyOf,
    names: (ids: number[]) => ids.map(keyOf),
    items: (items: Int32Array) => shorter(items, dataset.items.count),
    at: () => undefined,
  };
  const fields = Object.entries(edit).map(([name, value]) => [
    name,
    name in writers ? writers[name](value as never) : value,
  ]);
  return Object.fromEntries(fields);
}

function shorter(items: Int32Array, count: number): Int32Array | Uint8Array {
  if (items.byteLength <= count / 8) return items;
  const mask = new Uint8Array(Math.ceil(count / 8));
  for (const item of items) mask[item >> 3] |= 1 << (item & 7);
  return mask;
}
