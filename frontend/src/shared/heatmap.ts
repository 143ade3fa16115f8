import { ARROWS } from "./arrows";
import { fill, html, set, setText, svg } from "./dom";
import { clamp, shortenedApart } from "./format";

const SIZE = 300;
const MARGIN = 44;
const PIXELS = 900;
const MOST_LABELS = 24;
const MOST_GLYPHS = 16;

export interface Heat {
  rows: string[];
  columns: string[];
  cells: { row: number; column: number; colour: string; opacity: number; glyph?: string }[];
  describe(row: number, column: number): string;
}

/** A grid too fine for a table, which the pointer and the arrow keys can both read. */
export function heatmap(
  label: string,
  onPoint: (cell: [row: number, column: number] | undefined) => void,
  onChoose: (row: number, column: number) => void,
) {
  const canvas = html("canvas", { width: PIXELS, height: PIXELS });
  const labels = svg("g");
  const cursor = svg("rect", { class: "cv-heat-cursor", visibility: "hidden" });
  const viewBox = `${-MARGIN} ${-MARGIN} ${SIZE + MARGIN} ${SIZE + MARGIN}`;
  const plot = html(
    "div",
    { class: "cv-heat", tabindex: 0, role: "application", "aria-label": `${label}. Arrow keys.` },
    canvas,
    svg("svg", { viewBox, "aria-hidden": true }, labels, cursor),
  );
  canvas.style.width = `${(100 * SIZE) / (SIZE + MARGIN)}%`;
  const readout = html("p", { class: "cv-readout", "aria-live": "polite" });
  let heat: Heat;
  let at: [number, number] | undefined;

  const point = (cell: [number, number] | undefined) => {
    const [rows, columns] = [heat.rows.length, heat.columns.length];
    const next: typeof at = cell && [clamp(cell[0], 0, rows - 1), clamp(cell[1], 0, columns - 1)];
    const hasMoved = String(next) !== String(at);
    at = next;
    setText(readout, at ? heat.describe(...at) : "Point at a cell to read it.");
    const [height, width] = [SIZE / rows, SIZE / columns];
    set(cursor, { visibility: at ? undefined : "hidden", width, height });
    if (at) set(cursor, { y: at[0] * height, x: at[1] * width });
    if (hasMoved) onPoint(at);
  };
  const follow = ({ clientX, clientY }: MouseEvent) => {
    const box = canvas.getBoundingClientRect();
    const row = Math.floor(((clientY - box.top) / box.height) * heat.rows.length);
    const column = Math.floor(((clientX - box.left) / box.width) * heat.columns.length);
    point(row < 0 || column < 0 ? undefined : [row, column]);
  };
  plot.addEventListener("pointermove", follow);
  plot.addEventListener("click", (event) => {
    follow(event);
    if (at) onChoose(...at);
  });
  for (const type of ["pointerleave", "blur"]) plot.addEventListener(type, () => point(undefined));
  plot.addEventListener("keydown", (event) => {
    const step = ARROWS[event.key];
    if (step) point(at ? [at[0] + step[1], at[1] + step[0]] : [0, 0]);
    else if (at && !event.shiftKey && ["Enter", " "].includes(event.key)) onChoose(...at);
    else return;
    event.preventDefault();
  });

  const show = (next: Heat) => {
    heat = next;
    paint(canvas, heat);
    fill(labels, ...axisLabels(heat), ...glyphs(heat));
    point(at);
  };
  return { el: html("div", "cv-heatmap", plot, readout), show };
}

function paint(canvas: HTMLCanvasElement, { rows, columns, cells }: Heat): void {
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const [height, width] = [PIXELS / rows.length, PIXELS / columns.length];
  const gap = Math.min(height, width) > 20 ? 3 : 0;
  const [tall, wide] = [Math.max(height - gap, 2), Math.max(width - gap, 2)];
  context.clearRect(0, 0, PIXELS, PIXELS);
  for (const { row, column, colour, opacity } of cells) {
    context.fillStyle = colour;
    context.globalAlpha = opacity;
    context.fillRect(column * width + gap / 2, row * height + gap / 2, wide, tall);
  }
}

function axisLabels({ rows, columns }: Heat): SVGElement[] {
  const along = (names: string[], place: (middle: number, isShort: boolean) => object) => {
    const stride = Math.ceil(names.length / MOST_LABELS);
    const isShort = names.every((name) => name.length <= (names.length > MOST_GLYPHS ? 1 : 2));
    return shortenedApart(names, 6).flatMap((name, i) => {
      const position = place(((i + 0.5) * SIZE) / names.length, isShort);
      return i % stride ? [] : svg("text", { class: "cv-heat-label", ...position }, name);
    });
  };
  return [
    ...along(rows, (y) => ({ x: -5, y, "text-anchor": "end" })),
    ...along(columns, (x, isShort) =>
      isShort
        ? { x, y: -10, "text-anchor": "middle" }
        : { transform: `translate(${x} -5) rotate(-90)` },
    ),
  ];
}

function glyphs({ rows, columns, cells }: Heat): SVGElement[] {
  if (rows.length > MOST_GLYPHS) return [];
  return cells.flatMap(({ row, column, glyph, opacity }) => {
    const [x, y] = [((column + 0.5) * SIZE) / columns.length, ((row + 0.5) * SIZE) / rows.length];
    return glyph ? svg("text", { class: "cv-heat-glyph", x, y, opacity }, glyph) : [];
  });
}
