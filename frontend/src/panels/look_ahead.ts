// When a control fetches previews. Doing so after every change would keep the kernel busy.

import type { Previews } from "../state/previews";
import type { Option } from "../state/protocol";
import type { View } from "../state/view";

const OPENING = ["focusin", "pointerdown", "keydown"];
const CUES = [...OPENING, "pointerenter", "click", "change"];
// Long enough for a pointer to pass over, and for an edit's own answer to be drawn.
const PAUSE_MS = 50;

/** Opening a dropdown says that an edit is coming, as picking an item up does. */
export function onOpening(el: Element, fetch: () => void): void {
  for (const type of OPENING) el.addEventListener(type, fetch);
}

/** Guesses when the pointer or the focus rests on a control, and again after each use. */
export function onApproach(
  { store, signal }: View,
  el: Element,
  previews: Previews,
  options: () => Option[],
  isCue = (_: Event) => true,
): void {
  let timer = 0;
  let isWaiting = false;
  const act = () => {
    isWaiting = !store.isSettled;
    if (!isWaiting && el.matches(":hover, :focus-within")) previews.fetch(options(), true);
  };
  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(act, PAUSE_MS);
  };
  for (const type of CUES) el.addEventListener(type, (event) => isCue(event) && soon(), { signal });
  store.addEventListener("change", () => isWaiting && soon(), { signal });
}
