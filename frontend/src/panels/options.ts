import { type Choice, dropdown, html, labelled, set, setText } from "../shared/dom";
import { type Policy, SIDES, UNASSIGNED } from "../state/protocol";
import type { Panel, View } from "../state/view";
import { sideName } from "./choices";

const POLICIES: Choice[] = [
  ["singletons", "count as singletons"],
  ["cluster", "count as one cluster"],
  ["drop", "are dropped"],
];

/** The switches that only some data calls for: an embedding's colours, and unassigned items. */
export function options(view: View): Panel {
  const { store } = view;
  const colouring = dropdown("Colour by", (value) =>
    view.set({ colourBy: value as View["colourBy"] }),
  );
  const colouringField = labelled("Colour by", colouring.el);
  const policies = SIDES.map((side) => {
    const label = html("span");
    const choose = (policy: string) => store.edit({ op: "policy", side, policy: policy as Policy });
    const control = dropdown("", choose, POLICIES);
    return { side, label, control, field: html("label", "cv-field", label, control.el) };
  });
  const fields = [colouringField, ...policies.map(({ field }) => field)];
  const el = html("div", "cv-row", ...fields);

  const update = () => {
    const bySide = SIDES.map((side): Choice => [side, `${sideName(view, side)} clusters`]);
    colouring.show(view.colourBy, [["own", "each side's own clusters"], ...bySide]);
    set(colouringField, { hidden: !store.sections.items.points || !view.shows("diagrams") });
    for (const { side, label, control, field } of policies) {
      const name = `Unassigned in ${sideName(view, side)}`;
      setText(label, name);
      set(control.el, { "aria-label": name });
      const sent = store.latest("policy", (edit) => edit.side === side);
      control.show(sent?.policy ?? store.sections.frame.unassigned[side]);
      const isOffered = store.boards[side].clusters.has(UNASSIGNED) && !store.sections.frame.locked;
      set(field, { hidden: !isOffered });
    }
    set(el, { hidden: fields.every((field) => field.hidden) });
  };
  return { el, update };
}
