import { button, html, keyedList, onPointing, set, setText } from "../shared/dom";
import { plural } from "../shared/format";
import { memo } from "../shared/memo";
import { type Cluster, isPartition, membersOf } from "../state/board";
import { type Cell, crosstab } from "../state/crosstab";
import { type Side, UNASSIGNED } from "../state/protocol";
import type { Panel, View } from "../state/view";

// A cell is notable when it holds these shares of its reference cluster's assigned items and of
// its predicted cluster.
const [ROW_SHARE, COLUMN_SHARE] = [0.2, 0.15];
const LEFT_OUT_SHARE = 0.5;
const MOST_LISTED = 12;
const LONGEST_NAME = 80;

/** A cluster of one side, the reference clusters concerned, and what became of them. */
interface Finding {
  cluster: Cluster;
  subject: string;
  fate: string;
}

/** On real data, names the reference clusters that the prediction merged, split or left out. */
export function mixing(view: View): Panel {
  const { store } = view;
  const merged = findings(view, "predicted", "Merged");
  const split = findings(view, "reference", "Split");
  const leftOut = findings(view, "reference", "Left out");
  const el = html("div", "cv-mixing", merged.el, split.el, leftOut.el);
  const drawn = memo();
  const names = (side: Side, clusters: Cluster[]) =>
    clusters.map(({ id }) => store.clusterLabel(side, id, LONGEST_NAME));

  const draw = () => {
    const cells = crosstab(store.boards).filter(({ row }) => row.id !== UNASSIGNED);
    const skipped = cells.filter(({ column }) => column.id === UNASSIGNED);
    const skippedOf = new Map(skipped.map(({ row, count }) => [row, count]));
    const notable = cells.filter(
      ({ row, column, count }) =>
        column.id !== UNASSIGNED &&
        count >= COLUMN_SHARE * column.size &&
        count >= ROW_SHARE * (row.size - (skippedOf.get(row) ?? 0)),
    );
    const fusion = (cluster: Cluster, from: Cluster[], to: Cluster[]): Finding => ({
      cluster,
      subject: names("reference", from).join(" + "),
      fate: `into ${to.length > 1 ? "clusters" : "cluster"} ${names("predicted", to).join(", ")}`,
    });
    merged.show(several(notable, "column", "row").map(([to, from]) => fusion(to, from, [to])));
    split.show(several(notable, "row", "column").map(([from, to]) => fusion(from, [from], to)));
    leftOut.show(
      skipped
        .filter(({ row, count }) => count >= LEFT_OUT_SHARE * row.size)
        .map(({ row, count }) => ({
          cluster: row,
          subject: names("reference", [row])[0],
          fate: `${Math.round((100 * count) / row.size)}% unassigned`,
        })),
    );
    set(leftOut.el, { hidden: !skipped.length });
  };
  const update = () => {
    const { boards, sections } = store;
    const { scenario, points } = sections.items;
    const isRealData = scenario === "own" && (!boards.reference.isSmall || points);
    const isShown = isRealData && Object.values(boards).every(isPartition);
    set(el, { hidden: !isShown });
    if (isShown) drawn([boards, sections.names], draw);
  };
  return { el, update };
}

/** The clusters that have cells with several clusters of the other side. */
function several(cells: Cell[], whole: "row" | "column", part: "row" | "column") {
  const parts = new Map<Cluster, Cluster[]>();
  for (const cell of cells) parts.set(cell[whole], [...(parts.get(cell[whole]) ?? []), cell[part]]);
  return [...parts].filter(([, pieces]) => pieces.length > 1);
}

function findings(view: View, side: Side, title: string) {
  const { store } = view;
  const list = html("span", "cv-findings");
  const [rest, tally] = [html("span", "cv-muted"), html("span", "cv-muted")];
  const chips = keyedList(list, (id: number) => {
    const members = () => membersOf(store.boards[side], id);
    const select = () => store.edit({ op: "select", items: members() });
    const el = button("", select, { class: "cv-button cv-finding" });
    onPointing(el, (isOver) => view.set({ marked: isOver ? members() : undefined }));
    return { el };
  });
  const show = (found: Finding[]) => {
    const shown = found.sort((a, b) => b.cluster.size - a.cluster.size).slice(0, MOST_LISTED);
    chips(shown.map(({ cluster }) => cluster.id)).forEach(({ el }, i) => {
      el.replaceChildren(html("b", {}, shown[i].subject), ` ${shown[i].fate}`);
    });
    setText(tally, found.length > 1 ? plural(found.length, "case") : "");
    const hidden = found.length - shown.length;
    setText(rest, hidden ? `and ${hidden} more` : found.length ? "" : "none");
  };
  const attributes = { class: "cv-row", "data-mixing": title.toLowerCase() };
  return {
    el: html(
      "div",
      attributes,
      html("span", "cv-finding-kind", html("b", {}, title), tally),
      html("span", "cv-findings", list, rest),
    ),
    show,
  };
}
