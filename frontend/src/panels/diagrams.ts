import { plot } from "../diagram/plot";
import { measure } from "../diagram/ruler";
import { Outlook, Stage } from "../diagram/stage";
import { button, html, set, setText } from "../shared/dom";
import { clamp, integer, plural } from "../shared/format";
import { icon } from "../shared/icons";
import { memo } from "../shared/memo";
import { type Board, namedClusters } from "../state/board";
import { type Items, SIDES, UNASSIGNED } from "../state/protocol";
import type { Store } from "../state/store";
import type { Panel, View } from "../state/view";
import { clusterList } from "./cluster_list";
import { colourBy } from "./colour_by";
import { working } from "./working";

// In em. A narrower card starts with its list closed.
const NARROWEST_WITH_LIST = 26;
const [FEW_ITEMS, SHORT_NAME] = [20, 12];

/** A card for each side, and under them what explains the items' colours and rings. */
export function diagrams(view: View): Panel {
  const { store } = view;
  const outlook = new Outlook();
  const stages = SIDES.map((side) => new Stage(view, side, outlook));
  const lookAt = (items: Int32Array) => {
    for (const stage of stages) stage.lookAt(items);
  };
  const [colours, sum] = [colourBy(stages[0]), working(view)];
  const cards = stages.map((stage) => card(stage, lookAt));
  const el = html("div", "cv-diagrams", ...[...cards, colours, sum].map(({ el }) => el));
  const [loaded, named] = [memo(), memo()];
  const update = () => {
    loaded([store.sections.items], () => outlook.focuses.clear());
    named([store.sections.names], () => el.style.setProperty("--cv-list", listWidth(store)));
    for (const part of [colours, ...cards, sum]) part.update();
  };
  return { el, update };
}

function card(stage: Stage, lookAt: (items: Int32Array) => void): Panel {
  const { side, view, store } = stage;
  const [picture, list] = [plot(stage), clusterList(view, side, lookAt)];
  const [title, tally] = [html("b"), html("span", "cv-tally")];
  let hasRoom = true;
  let wantsList: boolean | undefined;
  const isListed = () =>
    (wantsList ?? (hasRoom && needsWidth(store))) && stage.board.style !== "tree";
  const toggle = button(
    tally,
    () => {
      wantsList = !isListed();
      store.changed();
    },
    { class: "cv-list-toggle", title: "Show or hide the list of clusters" },
  );
  toggle.append(icon("down"));

  const zoomButton = (symbol: string, action: string, factor: number) =>
    button(symbol, () => stage.look(factor), { "aria-label": `${action}, ${side}`, title: action });
  const fit = zoomButton("Fit", "Fit", 0);
  const zoom = html(
    "span",
    "cv-zoom",
    fit,
    zoomButton("+", "Zoom in", 2),
    zoomButton("−", "Zoom out", 0.5),
  );
  const el = html(
    "div",
    { class: "cv-diagram", "data-side": side },
    html("div", "cv-heading", title, toggle, zoom),
    html("div", "cv-diagram-body", picture.el, list.el),
  );

  measure(el, view.signal, ({ size, fontSize }) => {
    const had = hasRoom;
    hasRoom = size[0] >= NARROWEST_WITH_LIST * fontSize;
    // Later, as an observer may not resize what is being observed.
    if (had !== hasRoom) requestAnimationFrame(update);
  });

  const update = () => {
    const { board, camera, canZoom } = stage;
    const { titles } = store.sections.items;
    set(el, { "data-zoom": camera.zoom, "data-still": canZoom });
    set(title, { title: titles[side] });
    setText(title, titles[side]);
    setText(tally, describe(board));
    stage.isListed = isListed();
    set(toggle, { "aria-expanded": stage.isListed, disabled: board.style === "tree" });
    set(el, {
      style: `--cv-shape: ${stage.drawing.width} / ${board.height}`,
    });
    set(fit, { hidden: camera.zoom === 1 });
    set(zoom, { hidden: !canZoom });
    set(list.el, { hidden: !stage.isListed });
    picture.update();
    if (stage.isListed) list.update();
  };
  return { el, update };
}

const widthNeeded = new WeakMap<Items, boolean>();

/** Whether the diagrams need the explorer's whole width, and their lists. No edit changes it. */
export function needsWidth(store: Store): boolean {
  const { items } = store.sections;
  if (!widthNeeded.has(items)) {
    const isIntricate = items.hadOverlaps || longestName(store) > SHORT_NAME;
    const isCrowded = !store.boards.reference.isSmall || (items.count > FEW_ITEMS && isIntricate);
    widthNeeded.set(items, items.scenario === "own" && (items.points !== null || isCrowded));
  }
  return Boolean(widthNeeded.get(items));
}

function longestName({ sections: { names } }: Store): number {
  const texts = SIDES.flatMap((side) => names[side].texts);
  return texts.reduce((most, { length }) => Math.max(most, length), 0);
}

/** The same on both sides, so that their plots have the same scale. */
function listWidth(store: Store): string {
  return `${clamp(6 + 0.45 * longestName(store), 9.5, 16)}em`;
}

function describe(board: Board): string {
  if (board.style === "tree") return `a tree of ${plural(board.codes.length, "item")}`;
  const noun = board.memberships ? "overlapping cluster" : "cluster";
  const unassigned = board.clusters.get(UNASSIGNED);
  const clusters = plural(namedClusters(board).length, noun);
  return unassigned ? `${clusters}, ${integer(unassigned.size)} unassigned` : clusters;
}
