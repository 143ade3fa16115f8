import type { Drawing } from "../state/protocol";
import { clamp } from "./format";

export function clusterColour(drawing: Drawing, number: number): string {
  return number < 0 ? drawing.unassignedColour : drawing.colours[number % drawing.colours.length];
}

export function channels(colour: string): number[] {
  return [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
}

/** Black or white, whichever reads better on a `#rrggbb` colour. */
export function ink(background: string): string {
  const [red, green, blue] = channels(background).map((c) => ((c / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 ? "#000" : "#fff";
}

export function scoreColour({ scoreRamp }: Drawing, score: number): string {
  const position = clamp(score, 0, 1) * (scoreRamp.length - 1);
  const step = Math.min(Math.floor(position), scoreRamp.length - 2);
  const [from, to] = [channels(scoreRamp[step]), channels(scoreRamp[step + 1])];
  const mixed = from.map((start, i) => Math.round(start + (to[i] - start) * (position - step)));
  return `#${mixed.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}
