import { button, html, set } from "../shared/dom";
import { capitalised } from "../shared/format";
import type { Panel, View } from "../state/view";

const STEPS = ["undo", "redo", "reset"] as const;

export function historyButtons(view: View): Panel {
  const { store } = view;
  const [undo, redo, reset] = STEPS.map((op) => button(capitalised(op), () => store.edit({ op })));
  const el = html("span", "cv-group", undo, redo, reset);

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
  const isCommand = (event: Event) =>
    event instanceof KeyboardEvent &&
    (event.ctrlKey || event.metaKey) &&
    !(event.target as Element).matches("input[type=search], input[type=text], textarea");
  root.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!isCommand(event) || (key !== "z" && key !== "y")) return;
    view.store.edit({ op: key === "y" || event.shiftKey ? "redo" : "undo" });
    event.preventDefault();
    event.stopPropagation();
  });
}
