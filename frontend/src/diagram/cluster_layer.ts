import { clusterColour, ink } from "../shared/colours";
import { keyedList, set, setText, svg } from "../shared/dom";
import { memo } from "../shared/memo";
import { spareId } from "../state/board";
import { UNASSIGNED } from "../state/protocol";
import type { Panel } from "../state/view";
import { circlePath, pathThrough } from "./geometry";
import type { Shape } from "./shapes";
import type { Stage } from "./stage";

/** Outlines and names, and the dashed place for a new cluster. */
export function clusterLayer(stage: Stage): Panel {
  const list = svg("g");
  const entries = keyedList(list, clusterEntry);
  const ring = svg("circle");
  const plus = svg("text");
  const vacancy = svg("g", { class: "cv-vacancy", "aria-hidden": true }, ring, plus);
  const drawn = memo<ReturnType<typeof entries>>();
  let lit: Element | undefined;

  const update = () => {
    const { shapes, board, drag, camera, store, side } = stage;
    const shown = drawn([shapes, store.sections.names], () =>
      entries(shapes.map(({ cluster }) => cluster.id)).map((entry, i) => {
        entry.draw(stage, shapes[i]);
        return entry;
      }),
    );
    const isNew = drag?.target !== undefined && drag.target === spareId(board);
    const spot = isNew && drag.at ? drag.at : board.vacancy;
    const isOffered = spot && store.canEdit(side);
    set(vacancy, { display: isOffered ? undefined : "none", "data-following": Boolean(drag?.at) });
    if (isOffered) {
      const [x, y] = camera.toScreen([spot[0], spot[1]]);
      const radius = Math.max((board.vacancy?.[2] ?? 0) * camera.zoom, stage.radius + 6);
      vacancy.style.transform = `translate(${x}px, ${y}px)`;
      set(ring, { r: radius });
      setText(plus, radius >= 22 ? "+ new" : "+");
    }
    const target = isNew ? vacancy : shown.find(({ id }) => id === drag?.target)?.el;
    if (lit !== target) lit?.removeAttribute("data-target");
    lit = target;
    if (lit) set(lit, { "data-target": true });
  };
  return { el: svg("g", {}, vacancy, list), update };
}

function clusterEntry(id: number) {
  const outline = svg("path", "cv-outline");
  const [chip, text, title] = [svg("rect", "cv-chip"), svg("text"), svg("title")];
  const name = svg("g", "cv-name", chip, text);
  const el = svg("g", "cv-cluster", outline, name);
  let last = "";

  const draw = ({ store, side, drawing }: Stage, shape: Shape) => {
    const { cluster, polygon, centre, radius, name: placed } = shape;
    const whole = store.clusterText(side, id);
    const circle = radius ? circlePath(centre, radius) : undefined;
    const d = polygon ? `${pathThrough(polygon)}Z` : circle;
    const colour = clusterColour(drawing, cluster.colour);
    const stamp = JSON.stringify([whole, d, colour, placed, cluster.size]);
    if (stamp === last) return;
    last = stamp;

    set(el, {
      "data-cluster": id === UNASSIGNED ? undefined : whole,
      "data-unassigned": id === UNASSIGNED,
      "data-size": cluster.size,
      color: colour,
    });
    set(outline, { d, fill: colour, stroke: colour });
    set(name, { display: placed ? undefined : "none" });
    if (!placed) return;
    const { at, width, fontSize, isChip } = placed;
    const height = fontSize + 4;
    name.style.transform = `translate(${at[0]}px, ${at[1]}px)`;
    set(chip, { display: isChip ? undefined : "none", fill: colour, rx: 3 });
    set(chip, { x: -width / 2, y: -height / 2, width, height });
    set(text, { "font-size": fontSize, style: isChip ? `fill: ${ink(colour)}` : undefined });
    setText(text, placed.text);
    setText(title, whole);
    if (placed.text === whole) title.remove();
    else name.append(title);
  };
  return { id, el, draw };
}
