import { KEYS } from "../diagram/keyboard";
import { button, type Choice, dropdown, html, labelled, set, setText } from "../shared/dom";
import { labelsCsv, pythonSource } from "../state/source";
import type { Panel, View } from "../state/view";
import { historyButtons } from "./history";

export function toolbar(view: View): Panel {
  const { store } = view;
  const scenario = dropdown("Scenario", (name) => store.edit({ op: "scenario", name }));
  const history = historyButtons(view);

  const code = html("textarea", { readonly: true, rows: 7, "aria-label": "Python code" });
  const outcome = html("p", { role: "status" });
  const copy = popover("Copy as Python", [outcome, code], async () => {
    code.value = pythonSource(store);
    code.focus({ preventScroll: true });
    code.select();
    // A page served over plain HTTP has no clipboard, so the code is always on show as well.
    setText(outcome, "Press Ctrl+C or ⌘C to copy.");
    await navigator.clipboard?.writeText(code.value).then(
      () => setText(outcome, "Copied. Paste it into a cell."),
      () => {},
    );
  });
  const rows = KEYS.flatMap(([keys, action]) => [html("dt", {}, keys), html("dd", {}, action)]);
  const keys = popover("Keys", [html("dl", "cv-keys", ...rows)]);
  const csv = button("Download CSV", () => {
    const href = URL.createObjectURL(new Blob([labelsCsv(store)], { type: "text/csv" }));
    html("a", { href, download: "labels.csv" }).click();
    setTimeout(() => URL.revokeObjectURL(href));
  });

  const el = html(
    "div",
    "cv-row cv-toolbar",
    view.shows("scenarios") && labelled("Scenario", scenario.el),
    history.el,
    html("span", "cv-group cv-push", csv, copy, view.shows("diagrams") && keys),
  );
  const update = () => {
    const { items } = store.sections;
    const choices = items.scenarios.map(({ name, title }): Choice => [name, title]);
    scenario.show(store.latest("scenario")?.name ?? items.scenario, choices);
    history.update();
    set(csv, { hidden: store.boards.reference.isSmall });
  };
  return { el, update };
}

/**
 * A button with a card under it, which stays until the focus leaves or Escape is pressed.
 * A second press repeats `action` if there is one, and else closes the card.
 */
function popover(label: string, content: Element[], action?: () => void): HTMLElement {
  const card = html("div", { class: "cv-popover", hidden: true, tabindex: -1 }, ...content);
  const show = (isOpen: boolean) => {
    set(card, { hidden: !isOpen });
    set(opener, { "aria-expanded": isOpen });
  };
  const toggle = () => {
    show(Boolean(action || card.hidden));
    action?.();
  };
  const opener = button(label, toggle, { "aria-expanded": false });
  const el = html("span", {}, opener, card);
  el.addEventListener("focusout", ({ relatedTarget }) => {
    if (!el.contains(relatedTarget as Node | null)) show(false);
  });
  el.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || card.hidden) return;
    event.stopPropagation();
    opener.focus();
    show(false);
  });
  return el;
}
