import { ink } from "../shared/colours";
import { keyedList, set, setText, svg } from "../shared/dom";
import { shortened } from "../shared/format";
import { memo } from "../shared/memo";
import type { Point } from "../state/board";
import { UNASSIGNED } from "../state/protocol";
import type { Panel } from "../state/view";
import { highlighted, type Paint, paintInputs, paintOf } from "./paint";
import type { Stage } from "./stage";
import { describeItem } from "./words";

const SMALLEST_NAMED = 6.5;

/** The items of a small board, each an element that can glide, take the focus and be read out. */
export function itemLayer(stage: Stage): Panel & { focus(item: number): void } {
  const el = svg("g");
  const entries = keyedList(el, itemEntry);
  const dressed = memo<ReturnType<typeof entries>>();
  let shown: ReturnType<typeof entries> = [];
  // SVG has no z-index, so a copy of the dragged item rides above the others.
  const lifted = svg("g", { class: "cv-lifted", "aria-hidden": true });

  const update = () => {
    const { board, view, store, drag, radius } = stage;
    shown = dressed([...paintInputs(stage), radius, store.sections.names], () => {
      const paint = paintOf(stage);
      const items = board.isSmall ? [...board.codes.keys()] : [];
      return entries(items).map((entry, item) => {
        entry.dress(stage, paint, item);
        return entry;
      });
    });
    if (!shown.length) return lifted.replaceChildren();
    const picked = highlighted(stage);
    const [bright, carried] = [new Set(picked), new Set(drag?.items)];
    const held = drag?.items.length === 1 ? heldAt(stage) : undefined;
    shown.forEach((entry, item) => {
      const [x, y] = (carried.has(item) && held) || stage.screenAt(item);
      set(entry.el, {
        style: `transform: translate(${x.toFixed(1)}px, ${y.toFixed(1)}px)`,
        tabindex: item === view.cursor ? 0 : -1,
        "data-hovered": item === view.hovered,
        "data-marked": bright.has(item),
        "data-faded": picked !== undefined && !bright.has(item),
        "data-carried": carried.has(item) && (drag?.at ? "pointer" : "keyboard"),
      });
    });
    const source = held && drag?.at ? shown[drag.items[0]].el : undefined;
    lifted.replaceChildren(...[...(source?.children ?? [])].map((part) => part.cloneNode(true)));
    set(lifted, { style: source?.getAttribute("style") ?? undefined });
  };
  const focus = (item: number) => shown[item]?.el.focus({ preventScroll: true });
  return { el: svg("g", {}, el, lifted), update, focus };
}

/** Under the pointer or, by keyboard, at the shoulder of the cluster that would take it. */
function heldAt({ drag, camera, shapes, board, radius }: Stage): Point | undefined {
  if (drag?.at) return camera.toScreen(drag.at);
  if (drag?.target === undefined) return undefined;
  const shape = shapes.find(({ cluster }) => cluster.id === drag.target);
  if (!shape) return board.vacancy ? [board.vacancy[0], board.vacancy[1]] : undefined;
  return shape.polygon?.[4] ?? [shape.centre[0] + radius, shape.centre[1] + radius];
}

function itemEntry(item: number) {
  const [halo, dot] = [svg("circle", "cv-halo"), svg("circle", "cv-dot")];
  const [half, text] = [svg("path"), svg("text")];
  const el = svg(
    "g",
    { class: "cv-item", role: "button", "data-index": item },
    halo,
    dot,
    half,
    text,
  );

  const dress = (stage: Stage, { colours, shades, seconds }: Paint, item: number) => {
    const { store, radius, board } = stage;
    const name = store.itemText(item);
    const colour = colours[shades[item] + 1];
    const second = seconds && seconds[item] !== shades[item] && colours[seconds[item] + 1];
    const isUnassigned = board.codes[item] === UNASSIGNED;
    set(el, {
      "data-item": name,
      "data-unassigned": isUnassigned,
      "data-shared": Boolean(second),
      "aria-label": describeItem(store, item, [stage.side]),
    });
    set(halo, { r: radius + 3 });
    set(dot, { r: radius, fill: colour, stroke: colour });
    const d = `M0 ${-radius}A${radius} ${radius} 0 0 1 0 ${radius}Z`;
    set(half, { d: second && !isUnassigned ? d : undefined, fill: second });
    const label = radius < SMALLEST_NAMED ? "" : shortened(name, radius > 12 ? 5 : 3);
    const fontSize = radius * Math.min(1.1, 2.9 / Math.max([...label].length, 1));
    set(text, { "font-size": fontSize.toFixed(1), fill: ink(colour) });
    setText(text, label);
  };
  return { el, dress };
}
