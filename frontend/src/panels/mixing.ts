import { button, html, keyedList, onPointing, set, setText } from "../shared/dom";
import { shortened } from "../shared/format";
import { remembered } from "../shared/memo";
import { type Cluster, isPartition, membersOf } from "../state/board";
import { type Cell, crosstab } from "../state/crosstab";
import { type Side, UNASSIGNED } from "../state/protocol";
import type { Panel, View } from "../state/view";

// A cell counts when it holds this share of its reference cluster and of its predicted one.
const NOTABLE_SHARE = 0.15;
const MOST_LISTED = 6;
const LONGEST_NAME = 14;

/** On real data, names the reference clusters that the prediction merged or split. */
export function mixing(view: View): Panel {
  const { store } = view;
  const lists = [findings(view, "predicted", "Merged"), findings(view, "reference", "Split")];
  const el = html("div", "cv-mixing", ...lists.map((list) => list.el));
  const drawn = remembered();

  const update = () => {
    const { boards, sections } = store;
    const isRealData =
      sections.items.scenario === "own" && (!boards.reference.isSmall || sections.items.points);
    const isShown = isRealData && Object.values(boards).every(isPartition);
    set(el, { hidden: !isShown });
    if (!isShown) return;
    drawn([boards, sections.names], () => {
      const cells = crosstab(boards).filter(
        ({ row, column, count }) =>
          count >= NOTABLE_SHARE * row.size &&
          count >= NOTABLE_SHARE * column.size &&
          row.id !== UNASSIGNED &&
          column.id !== UNASSIGNED,
      );
      for (const list of lists) list.show(cells);
    });
  };
  return { el, update };
}

/** The clusters of one side that hold notable parts of several on the other. */
function findings(view: View, side: Side, title: string) {
  const { store } = view;
  const list = html("span", "cv-findings");
  const rest = html("span", "cv-muted");
  const chips = keyedList(list, (id: number) => {
    const members = () => membersOf(store.boards[side], id);
    const el = button("", () => store.edit({ op: "select", items: members() }), {
      class: "cv-button cv-finding",
    });
    onPointing(el, (isOver) => view.set({ marked: isOver ? members() : undefined }));
    return { el };
  });
  const names = (of: Side, clusters: Cluster[]) =>
    clusters.map(({ id }) => shortened(store.clusterText(of, id), LONGEST_NAME)).join(" + ");

  const show = (cells: Cell[]) => {
    const parts = new Map<Cluster, Cluster[]>();
    for (const { row, column } of cells) {
      const [whole, part] = side === "reference" ? [row, column] : [column, row];
      parts.set(whole, [...(parts.get(whole) ?? []), part]);
    }
    const found = [...parts].filter(([, pieces]) => pieces.length > 1);
    const shown = found.sort(([a], [b]) => b.size - a.size).slice(0, MOST_LISTED);
    chips(shown.map(([{ id }]) => id)).forEach(({ el }, i) => {
      const [whole, pieces] = shown[i];
      const [from, to] = side === "reference" ? [[whole], pieces] : [pieces, [whole]];
      const source = html("b", {}, names("reference", from));
      el.replaceChildren(source, ` → ${names("predicted", to)}`);
    });
    const hidden = found.length - shown.length;
    setText(rest, found.length ? (hidden ? `and ${hidden} more` : "") : "none");
  };
  const attributes = { class: "cv-row", "data-mixing": title.toLowerCase() };
  return { el: html("div", attributes, html("b", {}, title), list, rest), show };
}
