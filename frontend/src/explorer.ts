import { challenge } from "./panels/challenge";
import { diagrams, needsWidth } from "./panels/diagrams";
import { formula } from "./panels/formula";
import { listenToHistoryKeys } from "./panels/history";
import { menu } from "./panels/menu";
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
import { adoptStyle, followTheme, shieldFromShortcuts } from "./shared/host";
import { memo } from "./shared/memo";
import type { Edit } from "./state/protocol";
import type { Store } from "./state/store";
import { type Panel, View } from "./state/view";

/** Builds one view of an explorer inside `el`, for as long as `signal` allows. */
export function mount(store: Store, el: HTMLElement, signal: AbortSignal): void {
  const view = new View(store, signal);
  const root = html("div", {
    class: "clusterviz",
    tabindex: -1,
    role: "group",
    "aria-label": "Clustering explorer",
  });
  const panels: Panel[] = [];
  const add = (create: (view: View) => Panel, name?: string) => {
    if (name && !view.shows(name)) return undefined;
    panels.push(create(view));
    return panels[panels.length - 1].el;
  };
  // Panels update in the order added. These go first, as they settle the selected score, the
  // open tab and the side to edit, which the others read.
  const [scoreList, tabSet, mover] = [add(scores, "scores"), add(tabs), add(move, "move")];
  const tools = add(() => toolbar(view, root));
  // The toolbar shares its line with the Scenario dropdown, or else with the Move dropdowns.
  const firstControls = view.shows("scenarios") ? [tools, mover] : [mover, tools];
  const controls = html(
    "div",
    "cv-controls",
    html("div", "cv-row", ...firstControls, add(options)),
    add(sliders),
    add(menu),
    add(formula, "formula"),
    add(status),
    add(mixing, "diagrams"),
    add(notes),
  );
  const body = html(
    "div",
    "cv-body",
    html("div", "cv-editing", add(diagrams, "diagrams"), controls),
    html("div", "cv-results", scoreList, tabSet),
  );
  root.append(html("div", "cv-page", add(challenge), body));
  for (const [kind, colour] of Object.entries(store.sections.items.drawing.pairColours)) {
    root.style.setProperty(`--cv-${kind}`, colour);
  }
  listenToHistoryKeys(view, root);
  shieldFromShortcuts(root, signal, () => view.drag !== undefined);

  const flagUnconfirmed = () => set(root, { "data-unconfirmed": !store.isSettled });
  const loaded = memo();
  const update = () => {
    loaded([store.sections.items], () => view.startAfresh());
    flagUnconfirmed();
    const focused = root.querySelector(":focus");
    for (const panel of panels) panel.update();
    const hasResults = Boolean(scoreList) || view.tab !== undefined;
    const fitsBeside = hasResults && view.shows("diagrams") && !needsWidth(store);
    set(body, { "data-layout": fitsBeside ? "beside" : "wide" });
    // Focus that fell out of the widget would hand the next key to the notebook.
    if (focused && (!focused.isConnected || focused.closest("[hidden]")))
      root.focus({ preventScroll: true });
  };
  update();
  store.addEventListener("change", update, { signal });
  const onEdit = (event: Event) => {
    view.hasEdited ||= (event as CustomEvent<Edit>).detail.op === "move";
    flagUnconfirmed();
  };
  store.addEventListener("edit", onEdit, { signal });
  el.classList.add("cv-host");
  el.append(root);
  adoptStyle(el, store.library.style);
  followTheme(root, signal);
  signal.addEventListener("abort", () => el.replaceChildren());
}
