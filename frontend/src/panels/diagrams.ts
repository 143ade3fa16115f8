import type { Camera } from "../diagram/camera";
import { clusterLayer } from "../diagram/cluster_layer";
import { dotLayer } from "../diagram/dot_layer";
import { itemLayer } from "../diagram/item_layer";
import { listenToKeys } from "../diagram/keyboard";
import { lineLayer } from "../diagram/line_layer";
import { markLayer } from "../diagram/mark_layer";
import { listenToPointer } from "../diagram/pointer";
import { Stage } from "../diagram/stage";
import { button, html, set, setText, svg } from "../shared/dom";
import { capitalised, integer, plural } from "../shared/format";
import { memo } from "../shared/memo";
import { type Board, namedClusters } from "../state/board";
import { SIDES, UNASSIGNED } from "../state/protocol";
import type { Panel, View } from "../state/view";

export function diagrams(view: View): Panel {
  const cameras = new Map<string, Camera>();
  const sides = SIDES.map((side) => diagram(new Stage(view, side, cameras)));
  const loaded = memo();
  const update = () => {
    loaded([view.store.sections.items], () => cameras.clear());
    for (const side of sides) side.update();
  };
  return { el: html("div", "cv-diagrams", ...sides.map(({ el }) => el)), update };
}

function diagram(stage: Stage): Panel {
  const { side, view } = stage;
  const [dots, clusters, lines] = [dotLayer(stage), clusterLayer(stage), lineLayer(stage)];
  const [items, marks] = [itemLayer(stage), markLayer(stage)];
  const picture = svg("svg", {}, clusters.el, lines.el, items.el, marks.el);
  const surface = html(
    "div",
    {
      class: "cv-surface",
      role: "application",
      "aria-label": `${capitalised(side)} clusters. Arrow keys choose an item, Space moves it.`,
    },
    dots.el,
    picture,
    marks.tooltip,
  );
  const focus = () =>
    stage.board.isSmall ? items.focus(view.cursor) : surface.focus({ preventScroll: true });
  listenToPointer(stage, surface, focus);
  listenToKeys(stage, surface, focus);

  const tally = html("span", "cv-tally");
  const zoomButton = (symbol: string, action: string, factor: number) =>
    button(symbol, () => stage.look(factor), { "aria-label": `${action}, ${side}`, title: action });
  const zoom = html(
    "span",
    "cv-zoom",
    zoomButton("+", "Zoom in", 2),
    zoomButton("−", "Zoom out", 0.5),
    zoomButton("Fit", "Fit", 0),
  );
  const heading = html("div", "cv-heading", html("b", {}, capitalised(side)), tally, zoom);
  const el = html("div", { class: "cv-diagram", "data-side": side }, heading, surface);

  const update = () => {
    const { board, camera, canZoom } = stage;
    set(el, { "data-zoom": camera.zoom, "data-still": canZoom });
    set(surface, { tabindex: board.isSmall ? -1 : 0, "data-dragging": Boolean(stage.drag?.at) });
    set(picture, { viewBox: `0 0 ${stage.size.join(" ")}` });
    set(zoom, { hidden: !canZoom });
    setText(tally, describe(board));
    // An outline lies under its items, but on an embedding a name must lie over them.
    const next = board.style === "points" ? marks.el : lines.el;
    if (clusters.el.nextSibling !== next) next.before(clusters.el);
    for (const layer of [dots, clusters, lines, items, marks]) layer.update();
  };
  return { el, update };
}

function describe(board: Board): string {
  if (board.style === "tree") return `a tree of ${plural(board.codes.length, "item")}`;
  const noun = board.memberships ? "overlapping cluster" : "cluster";
  const unassigned = board.clusters.get(UNASSIGNED);
  const clusters = plural(namedClusters(board).length, noun);
  return unassigned ? `${clusters}, ${integer(unassigned.size)} unassigned` : clusters;
}
