import { challenge } from "./panels/challenge";
import { diagrams } from "./panels/diagrams";
import { formula } from "./panels/formula";
import { listenToHistoryKeys } from "./panels/history";
import { mixing } from "./panels/mixing";
import { move } from "./panels/move";
import { notes } from "./panels/notes";
import { options } from "./panels/options";
import { scores } from "./panels/scores";
import { sliders } from "./panels/sliders";
import { status } from "./panels/status";
import { tabs } from "./panels/tabs";
import { toolbar } from "./panels/toolbar";
import { html, set } from "./shared/dom";
import { followTheme, shieldFromShortcuts } from "./shared/host";
import { memo } from "./shared/memo";
import type { Store } from "./state/store";
import { type Panel, View } from "./state/view";

/** Builds one view of an explorer inside `el`, for as long as `signal` allows. */
export function mount(store: Store, el: HTMLElement, signal: AbortSignal): void {
  const view = new View(store, signal);
  const panels: Panel[] = [];
  const add = (create: (view: View) => Panel, name?: string) => {
    if (name && !view.shows(name)) return undefined;
    panels.push(create(view));
    return panels[panels.length - 1].el;
  };
  // Panels update in the order added. These two go first, as they settle the selected score and
  // the open tab, which the others read.
  const [scoreList, tabSet] = [add(scores, "scores"), add(tabs)];
  const explanation = add(formula, "formula");
  const controls = view.shows("scenarios")
    ? [add(toolbar), add(move, "move"), add(sliders)]
    : [add(move, "move"), add(toolbar), add(sliders)];
  const root = html(
    "div",
    { class: "clusterviz", tabindex: -1, role: "group", "aria-label": "Clustering explorer" },
    html(
      "div",
      "cv-page",
      add(challenge),
      html("div", "cv-row cv-controls", ...controls),
      add(diagrams, "diagrams"),
      add(mixing, "diagrams"),
      add(status),
      add(options),
      html(
        "div",
        "cv-results",
        scoreList && html("div", "cv-stack", scoreList, explanation),
        scoreList ? tabSet : html("div", "cv-stack", tabSet, explanation),
      ),
      add(notes),
    ),
  );
  for (const [kind, colour] of Object.entries(store.sections.items.drawing.pairColours)) {
    root.style.setProperty(`--cv-${kind}`, colour);
  }
  listenToHistoryKeys(view, root);
  shieldFromShortcuts(root, signal, () => view.drag !== undefined);

  const flagUnconfirmed = () => set(root, { "data-unconfirmed": store.isUnconfirmed });
  const loaded = memo();
  const update = () => {
    loaded([store.sections.items], () => view.startAfresh());
    flagUnconfirmed();
    const focused = root.querySelector(":focus");
    for (const panel of panels) panel.update();
    // Focus that fell out of the widget would hand the next key to the notebook.
    if (focused && (!focused.isConnected || focused.closest("[hidden]")))
      root.focus({ preventScroll: true });
  };
  update();
  store.addEventListener("change", update, { signal });
  const onEdit = () => {
    view.hasEdited ||= store.hasMoved;
    flagUnconfirmed();
  };
  store.addEventListener("edit", onEdit, { signal });
  el.append(root);
  followTheme(root, signal);
  signal.addEventListener("abort", () => el.replaceChildren());
}
