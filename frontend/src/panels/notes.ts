import { fill, html, set } from "../shared/dom";
import { memo } from "../shared/memo";
import type { Panel, View } from "../state/view";

/** What the comparison wants its reader to know about the input. */
export function notes({ store }: View): Panel {
  const el = html("div", { class: "cv-notes", tabindex: 0, role: "note" });
  const written = memo();
  const update = () => {
    const texts = store.sections.frame.notes;
    set(el, { hidden: !texts.length });
    written(texts, () => fill(el, ...texts.map((text) => html("p", "cv-muted", text))));
  };
  return { el, update };
}
