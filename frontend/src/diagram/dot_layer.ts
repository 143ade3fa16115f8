import { channels } from "../shared/colours";
import { html, set } from "../shared/dom";
import { memo } from "../shared/memo";
import { UNASSIGNED } from "../state/protocol";
import type { Panel } from "../state/view";
import { highlighted, paintInputs, paintOf } from "./paint";
import type { Stage } from "./stage";

const FADED_ALPHA = 45;
const LEAF_LENGTH = 7;
// From this radius, in pixels, dots are drawn larger and scaled down, which smooths their edges.
const SMALLEST_SMOOTH_DOT = 1.5;

/** The items of a large board, written straight into pixels: an arc each is 100 times slower. */
export function dotLayer(stage: Stage): Panel {
  const el = html("canvas", { class: "cv-dots", "aria-hidden": true });
  const painted = memo();
  const blank = memo<ImageData>();
  let cssWidth = 0;
  const resized = new ResizeObserver(([{ contentRect }]) => {
    cssWidth = contentRect.width;
    update();
  });
  resized.observe(el);
  stage.view.signal.addEventListener("abort", () => resized.disconnect());

  const update = () => {
    const { board, camera, drawing, radius } = stage;
    set(el, { hidden: board.isSmall });
    if (board.isSmall || !cssWidth) return;
    const isFine = (radius * cssWidth) / drawing.width < SMALLEST_SMOOTH_DOT;
    const width = Math.round(cssWidth * Math.max(devicePixelRatio, isFine ? 1 : 1.5));
    const height = Math.round((width * board.height) / drawing.width);
    painted([...paintInputs(stage), camera, highlighted(stage), width], () => {
      set(el, { width, height });
      const image = blank([width, height], () => new ImageData(width, height));
      drawDots(stage, image);
      el.getContext("2d")?.putImageData(image, 0, 0);
    });
  };
  return { el, update };
}

function drawDots(stage: Stage, { data, width, height }: ImageData): void {
  const { xy, codes } = stage.board;
  const { zoom, left, top } = stage.camera;
  const { colours, shades, seconds } = paintOf(stage);
  const pixels = new Uint32Array(data.buffer).fill(0);
  const density = width / stage.drawing.width;
  const radius = stage.radius * density;
  const reach = Math.ceil(radius);
  // A tree's leaves hang below it as a strip of colour, where dots would vanish under its lines.
  const disc =
    stage.board.style === "tree"
      ? stamp(LEAF_LENGTH * density, width, (x, y) => Math.abs(x) <= radius && y >= 0)
      : stamp(radius, width, (x, y) => Math.hypot(x, y) <= radius);
  const rightHalf = stamp(radius, width, (x, y) => x > 0 && Math.hypot(x, y) <= radius);
  const cross = stamp(radius, width, (x, y) => Math.abs(Math.abs(x) - Math.abs(y)) <= radius / 4);
  const rgb = Uint32Array.from(colours, (colour) => {
    const [red, green, blue] = colour ? channels(colour) : [0, 0, 0];
    return red | (green << 8) | (blue << 16);
  });

  const draw = (item: number, alpha: number) => {
    const x = Math.round((xy[2 * item] - left) * zoom * density);
    const y = Math.round((xy[2 * item + 1] - top) * zoom * density);
    if (x < reach || x >= width - reach || y < 0 || y >= height) return;
    const at = y * width + x;
    const shape = codes[item] === UNASSIGNED ? cross : disc;
    const colour = rgb[shades[item] + 1] | (alpha << 24);
    for (let i = 0; i < shape.length; i++) pixels[at + shape[i]] = colour;
    if (!seconds || seconds[item] === shades[item]) return;
    const second = rgb[seconds[item] + 1] | (alpha << 24);
    for (let i = 0; i < rightHalf.length; i++) pixels[at + rightHalf[i]] = second;
  };
  const picked = highlighted(stage);
  for (let item = 0; item < codes.length; item++) draw(item, picked ? FADED_ALPHA : 255);
  for (const item of picked ?? []) draw(item, 255);
}

/** The offsets, from its middle, of the pixels that a mark covers. */
function stamp(radius: number, width: number, covers: (x: number, y: number) => boolean) {
  const offsets: number[] = [];
  const reach = Math.floor(radius);
  for (let y = -reach; y <= reach; y++) {
    for (let x = -reach; x <= reach; x++) if (covers(x, y)) offsets.push(y * width + x);
  }
  return Int32Array.from(offsets);
}
