import { fill, html, set, setText } from "../shared/dom";
import { memo } from "../shared/memo";
import { previewOf } from "../state/change";
import type { Panel, View } from "../state/view";

/** The selected score's formula with the live numbers in it, and what each symbol means. */
export function formula(view: View): Panel {
  const { store } = view;
  const [title, math] = [html("b"), html("div", "cv-math")];
  const [reason, caveat] = [html("p"), html("p", "cv-muted")];
  const legend = html("dl", "cv-legend");
  const attributes = { class: "cv-formula", tabindex: 0, role: "group", "aria-label": "Formula" };
  const el = html("div", attributes, title, math, reason, legend, caveat);
  const [typeset, explained] = [memo(), memo()];

  const update = () => {
    const present = store.results.scores.find(({ key }) => key === view.measure);
    // The menu opens in the same place.
    set(el, { hidden: !present || view.showsTools });
    if (!present) return;
    const score = previewOf(view, present.key) ?? present;
    const measure = store.measure(score.key);
    setText(title, measure.title);
    typeset([score.mathml], () => void withMath(math, score.mathml ?? ""));
    explained([measure], () => {
      const entries = measure.legend.map(({ mathml, meaning }) =>
        html("div", {}, withMath(html("dt"), mathml), html("dd", {}, meaning)),
      );
      fill(legend, ...entries);
    });
    set(math, { hidden: !score.mathml });
    const excuse = score.isWaiting ? `${store.excuse}.` : undefined;
    setText(reason, excuse ?? score.obstacle ?? score.error ?? score.reason ?? "");
    setText(caveat, measure.caveat);
  };
  return { el, update };
}

/** The one place where markup comes from the kernel, which escapes every name in it. */
function withMath(el: HTMLElement, mathml: string): HTMLElement {
  el.innerHTML = mathml;
  return el;
}
