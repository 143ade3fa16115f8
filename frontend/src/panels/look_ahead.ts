// When a control fetches previews. Doing so after every change would keep the kernel busy.

import type { Store } from "../state/store";
import type { View } from "../state/view";

const OPENING = ["focusin", "pointerdown", "keydown"];
const CUES = [...OPENING, "pointerenter", "click", "change"];
// Long enough for a pointer to pass over, and for an edit's own answer to be drawn.
const PAUSE_MS = 50;
const MOST_ITEMS_GUESSED = 10_000;

/** Opening a dropdown says that an edit is coming, as picking an item up does. */
export function onOpening(el: Element, fetch: () => void): void {
  for (const type of OPENING) el.addEventListener(type, fetch);
}

/** Calls `fetch` when the pointer or the focus rests on a control, and again after each use. */
export function onApproach(
  { store, signal }: View,
  el: Element,
  fetch: () => void,
  isCue = (_: Event) => true,
): void {
  let timer = 0;
  let isWaiting = false;
  const act = () => {
    isWaiting = !store.isSettled;
    if (!isWaiting && isCheapToScore(store) && el.matches(":hover, :focus-within")) fetch();
  };
  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(act, PAUSE_MS);
  };
  for (const type of CUES) el.addEventListener(type, (event) => isCue(event) && soon(), { signal });
  store.addEventListener("change", () => isWaiting && soon(), { signal });
}

/** An approach is only a guess, so it must not hold up a real edit or run the user's own code. */
function isCheapToScore(store: Store): boolean {
  const { counts, scores } = store.results;
  const isLight = counts
    ? store.sections.items.count <= MOST_ITEMS_GUESSED
    : store.boards.reference.isSmall;
  return isLight && scores.every(({ key }) => store.measure(key).family !== "custom");
}
