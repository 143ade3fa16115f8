import { html, set, setText } from "../shared/dom";
import type { Panel, View } from "../state/view";

export function challenge({ store }: View): Panel {
  const [prompt, hint, error] = [html("p", "cv-prompt"), html("p"), html("p", "cv-error")];
  const verdict = html("span", { class: "cv-verdict", role: "status" });
  const folded = html("details", {}, html("summary", {}, "Hint"), hint);
  const el = html("div", "cv-challenge", html("div", "cv-stack", prompt, folded, error), verdict);

  const update = () => {
    const task = store.sections.frame.challenge;
    set(el, { hidden: !task, "data-solved": task && String(task.solved) });
    if (!task) return;
    setText(prompt, task.prompt);
    setText(hint, task.hint);
    set(folded, { hidden: !task.hint });
    setText(error, task.error ? `The goal could not be checked. ${task.error}` : "");
    setText(verdict, task.solved ? "✓ Solved" : "Not yet");
  };
  return { el, update };
}
