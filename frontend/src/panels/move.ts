import { button, type Choice, dropdown, html, labelled, set } from "../shared/dom";
import { plural, shortened } from "../shared/format";
import { remembered } from "../shared/memo";
import { picker } from "../shared/picker";
import { namedClusters, spareId } from "../state/board";
import { SIDES, type Side, UNASSIGNED } from "../state/protocol";
import type { Panel, View } from "../state/view";

const MOST_CLUSTERS_LISTED = 40;
const LONGEST_OPTION = 40;
const NEW = "new";
const SELECTION = "selection";
const PROMPT: Choice = ["", "Choose…"];

/** Edits without dragging: "Move [item] to [cluster]", and under "More", whole clusters. */
export function move(view: View): Panel {
  const { store } = view;
  const board = () => store.boards[view.side];
  const items = () => (store.selection.length ? store.selection : Int32Array.of(view.cursor));
  const home = () => board().codes[items()[0]];
  const send = (op: "move" | "share") => (value: string) => {
    const cluster = value === NEW ? spareId(board()) : Number(value);
    if (value && cluster !== undefined)
      store.edit({ op, side: view.side, items: items(), cluster });
  };

  const item = picker("Item", (value) => {
    if (value === SELECTION) return;
    if (store.selection.length) store.edit({ op: "select", items: new Int32Array() });
    view.set({ cursor: Number(value) });
  });
  const destination = picker("To cluster", send("move"));
  const side = dropdown("Side", (value) => view.set({ side: value as Side }));
  const more = button("More", () => view.set({ showsTools: !view.showsTools }));
  const clear = button("Clear selection", () =>
    store.edit({ op: "select", items: new Int32Array() }),
  );

  const source = picker("Cluster to merge or split", (value) => {
    if (store.selection.length) store.edit({ op: "select", items: new Int32Array() });
    const { memberships, codes } = board();
    view.set({
      cursor: memberships?.items[memberships.clusters.indexOf(+value)] ?? codes.indexOf(+value),
    });
    chosen = { cursor: view.cursor, id: Number(value) };
    store.changed();
  });
  let chosen = { cursor: -1, id: 0 };
  const sourceId = () =>
    chosen.cursor === view.cursor && board().clusters.has(chosen.id) ? chosen.id : home();
  const merge = picker("Merge into", (value) => {
    if (value) store.edit({ op: "merge", side: view.side, source: sourceId(), cluster: +value });
  });
  const split = button("Split in two", () =>
    store.edit({ op: "split", side: view.side, cluster: sourceId() }),
  );
  const rename = button("Shuffle names", () => store.edit({ op: "rename", side: view.side }));
  const share = picker("Also add to", send("share"));
  const shareField = labelled("Also add the item to", share.el);
  const tools = html(
    "div",
    "cv-row",
    labelled("Cluster", source.el),
    labelled("merge into", merge.el),
    split,
    rename,
    shareField,
  );
  const sideField = labelled("in", side.el);
  const sentence = [labelled("Move", item.el), labelled("to", destination.el), sideField];
  const el = html("div", "cv-stack", html("div", "cv-row", ...sentence, more, clear), tools);
  const itemChoices = remembered<Choice[]>();

  const update = () => {
    const editable = SIDES.filter((each) => store.canEdit(each));
    set(el, { hidden: !editable.length });
    if (!editable.length) return;
    if (!editable.includes(view.side)) view.side = editable[0];
    side.show(
      view.side,
      editable.map((each): Choice => [each, each]),
    );
    set(sideField, { hidden: editable.length < 2 });

    const { isSmall, codes } = board();
    const { selection } = store;
    const itemChoice = (i: number) => choice(i, store.itemText(i), !isSmall);
    const selected: Choice[] = selection.length
      ? [[SELECTION, plural(selection.length, "selected item")]]
      : [];
    const everyItem = () =>
      itemChoices([store.sections.items], () => Array.from(codes.keys(), itemChoice));
    item.show({
      choices: () => selected.concat(everyItem()),
      current: selected[0] ?? itemChoice(view.cursor),
      isSearchable: !isSmall,
    });
    set(clear, { "aria-disabled": !selection.length, hidden: !selection.length && isSmall });

    const isSearchable = !isSmall && board().clusters.size > MOST_CLUSTERS_LISTED;
    const clusterChoice = (id: number) =>
      choice(id, store.clusterText(view.side, id), isSearchable);
    const clusters = () => namedClusters(board()).map(({ id }) => clusterChoice(id));
    const blank: Choice = isSearchable ? ["", ""] : PROMPT;
    const isTogether = !board().memberships && items().every((each) => codes[each] === home());
    const fresh: Choice = [NEW, "a new cluster"];
    destination.show({
      choices: () => [
        ...(isTogether ? [] : [blank]),
        ...clusters(),
        fresh,
        clusterChoice(UNASSIGNED),
      ],
      current: isTogether ? clusterChoice(home()) : blank,
      isSearchable,
    });

    set(more, { "aria-expanded": view.showsTools });
    set(tools, { hidden: !view.showsTools });
    if (!view.showsTools) return;
    const present = () => [...board().clusters.keys()].map(clusterChoice);
    source.show({ choices: present, current: clusterChoice(sourceId()), isSearchable });
    const others = () => clusters().filter(([value]) => Number(value) !== sourceId());
    merge.show({ choices: () => [blank, ...others()], current: blank, isSearchable });
    share.show({ choices: () => [blank, ...clusters(), fresh], current: blank, isSearchable });
    set(shareField, { hidden: !SIDES.some((each) => store.boards[each].memberships) });
    set(split, { "aria-disabled": (board().clusters.get(sourceId())?.size ?? 0) < 2 });
  };
  return { el, update };
}

/** A search box needs the whole name, to match what is typed. */
function choice(value: number, text: string, isWhole: boolean): Choice {
  return [String(value), isWhole ? text : shortened(text, LONGEST_OPTION)];
}
