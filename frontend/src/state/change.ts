import { toNumber } from "../shared/format";
import type { Score } from "./protocol";
import type { View } from "./view";

// Anything smaller is rounding, as when the same sum is taken in another order.
const SMALLEST_CHANGE = 1e-10;

/** The score that dropping the dragged items would give, once it is known. */
export function previewOf(view: View, key: string): Score | undefined {
  return view.drag?.preview?.scores.find((score) => score.key === key);
}

/** How far the last edit moved a score, or how far the one in hand would. NaN if unknown. */
export function changeOf(view: View, key: string): number {
  const trail = view.store.trail(key);
  const isAiming = view.drag?.target !== undefined;
  const [from, to] = isAiming ? [trail.at(-1), previewOf(view, key)?.value] : trail.slice(-2);
  const change = toNumber(to) - toNumber(from);
  return Math.abs(change) < SMALLEST_CHANGE ? 0 : change;
}
