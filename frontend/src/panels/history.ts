import { button, html, set } from "../shared/dom";
import { capitalised } from "../shared/format";
import type { Panel, View } from "../state/view";
import { onApproach } from "./look_ahead";

const STEPS = ["undo", "redo", "reset"] as const;

export function historyButtons(view: View): Panel {
  const { store, historyPreviews: previews } = view;
  const [undo, redo, reset] = STEPS.map((op) => button(capitalised(op), () => previews.make(op)));
  const el = html("span", "cv-group", undo, redo, reset);
  onApproach(view, el, previews, () => possibleSteps(view));

  const update = () => {
    const { frame } = store.sections;
    const isAlone = store.link.health === "gone";
    const { done, undone } = store.moves;
    set(undo, { "aria-disabled": isAlone ? !done.length : !frame.canUndo && store.isSettled });
    set(redo, { "aria-disabled": isAlone ? !undone.length : !frame.canRedo && store.isSettled });
    set(reset, { "aria-disabled": isAlone });
  };
  return { el, update };
}

export function listenToHistoryKeys(view: View, root: HTMLElement): void {
  const previews = view.historyPreviews;
  const isCommand = (event: Event) =>
    event instanceof KeyboardEvent &&
    (event.ctrlKey || event.metaKey) &&
    !(event.target as Element).matches("input[type=search], textarea");
  root.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!isCommand(event) || (key !== "z" && key !== "y")) return;
    previews.make(key === "y" || event.shiftKey ? "redo" : "undo");
    event.preventDefault();
    event.stopPropagation();
  });
  onApproach(view, root, previews, () => possibleSteps(view), isCommand);
}

function possibleSteps({ store }: View): string[] {
  const { canUndo, canRedo, isAsLoaded } = store.sections.frame;
  return STEPS.filter((op) => ({ undo: canUndo, redo: canRedo, reset: !isAsLoaded })[op]);
}
