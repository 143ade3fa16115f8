// Living inside someone else's page: its theme and its keyboard shortcuts.

import { html, set } from "./dom";

/** Every host sets a text colour, so a probe that inherits it tells light from dark. */
export function followTheme(root: HTMLElement, signal: AbortSignal): HTMLElement {
  const probe = html("span", "cv-theme-probe");
  const read = () => {
    const [red, green, blue] = getComputedStyle(probe).color.match(/[\d.]+/g) ?? [];
    set(root, {
      "data-theme": Number(red) + Number(green) + Number(blue) > 400 ? "dark" : "light",
    });
  };
  probe.addEventListener("transitionend", read);
  const attached = new ResizeObserver(read);
  attached.observe(root);
  signal.addEventListener("abort", () => attached.disconnect());
  return probe;
}

/** Without this, JupyterLab cuts, adds and converts cells as students type in the widget. */
export function shieldFromShortcuts(root: HTMLElement, signal: AbortSignal, isBusy: () => boolean) {
  const passes = ({ key, shiftKey }: KeyboardEvent) =>
    (key === "Enter" && shiftKey) || (key === "Escape" && !isBusy());
  const shield = (on: boolean) => set(root, { "data-lm-suppress-shortcuts": on && "true" });
  shield(true);
  // On the window and capturing, so as to run before JupyterLab looks for the attribute.
  window.addEventListener("keydown", (event) => shield(!passes(event)), { capture: true, signal });
  window.addEventListener("keyup", () => shield(true), { capture: true, signal });
}
