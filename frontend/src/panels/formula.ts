import { html, set, setText } from "../shared/dom";
import { memo } from "../shared/memo";
import { previewOf } from "../state/change";
import type { Results } from "../state/protocol";
import type { Panel, View } from "../state/view";

/** The selected score's formula with the live numbers in it. */
export function formula(view: View): Panel {
  const { store } = view;
  const [title, math] = [
    html("b"),
    html("div", { class: "cv-math", tabindex: 0, role: "group", "aria-label": "Formula" }),
  ];
  const [reason, caveat] = [html("p"), html("p", "cv-muted")];
  const el = html("div", "cv-formula", title, math, reason, caveat);
  const typeset = memo();

  const update = () => {
    const selected = ({ scores }: Results) => scores.find(({ key }) => key === view.measure);
    const newest = selected(store.results);
    // Scores that were fetched ahead may have come without their formula.
    const present = newest?.mathml === null ? selected(store.sections.frame.results) : newest;
    set(el, { hidden: !present, "data-pending": store.isWaiting || present !== newest });
    if (!present) return;
    const score = previewOf(view, present.key) ?? present;
    const measure = store.measure(score.key);
    setText(title, measure.title);
    // The one place where markup comes from the kernel, which escapes every name in it.
    typeset([score.mathml], () => {
      math.innerHTML = score.mathml ?? "";
    });
    set(math, { hidden: !score.mathml });
    setText(reason, score.obstacle ?? score.error ?? score.reason ?? "");
    setText(caveat, measure.caveat);
  };
  return { el, update };
}
