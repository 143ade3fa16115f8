import { button, setText } from "../shared/dom";
import type { Panel, View } from "../state/view";

/** Lets a teacher hide the scores until the room has voted. Each panel hides its own numbers. */
export function hidingButton(view: View): Panel {
  const el = button("", () => {
    view.announce(view.hidesScores ? "The scores are shown." : "The scores are hidden.");
    view.set({ hidesScores: !view.hidesScores, measure: undefined, pairKind: undefined });
  });
  const update = () => setText(el, view.hidesScores ? "Show the scores" : "Hide the scores");
  return { el, update };
}
