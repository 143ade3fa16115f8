// Living inside someone else's page: its theme and its keyboard shortcuts.

import { set } from "./dom";

/** Every host sets a text colour, which tells light from dark, and marks a switch on its page. */
export function followTheme(root: HTMLElement, signal: AbortSignal): void {
  const read = () => {
    const inherited = getComputedStyle(root.parentElement ?? root).color;
    const [red = 0, green = 0, blue = 0] = (inherited.match(/[\d.]+/g) ?? []).map(Number);
    set(root, { "data-theme": red + green + blue > 400 ? "dark" : "light" });
  };
  const [attached, switched] = [new ResizeObserver(read), new MutationObserver(read)];
  attached.observe(root);
  for (const el of [document.documentElement, document.body]) {
    switched.observe(el, { attributes: true });
  }
  signal.addEventListener("abort", () => {
    attached.disconnect();
    switched.disconnect();
  });
}

/** Without this, JupyterLab cuts, adds and converts cells as students type in the widget. */
export function shieldFromShortcuts(root: HTMLElement, signal: AbortSignal, isBusy: () => boolean) {
  const passes = ({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent) =>
    (key === "Enter" && shiftKey) ||
    (key === "s" && (ctrlKey || metaKey)) ||
    (key === "Escape" && !isBusy());
  const shield = (el: Element, isOn: boolean) =>
    set(el, { "data-lm-suppress-shortcuts": isOn && "true" });
  const decide = (event: KeyboardEvent) => {
    const path = event.composedPath();
    if (!path.includes(root)) return;
    // JupyterLab's bindings match any `:focus`, and look no further up than the first match, so
    // the focused element needs the attribute itself.
    for (const el of path.slice(0, path.indexOf(root) + 1)) shield(el as Element, !passes(event));
  };
  shield(root, true);
  // On the window and capturing, so as to run before JupyterLab looks.
  window.addEventListener("keydown", decide, { capture: true, signal });
  // Escape hands the keyboard back to the cell.
  root.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") root.parentElement?.closest<HTMLElement>("[tabindex]")?.focus();
  });
}
