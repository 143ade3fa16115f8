import { type Choice, dropdown, html, labelled, set } from "../shared/dom";
import { type Policy, SIDES, UNASSIGNED } from "../state/protocol";
import type { Panel, View } from "../state/view";

const POLICIES: Choice[] = [
  ["singletons", "count as singletons"],
  ["cluster", "count as one cluster"],
  ["drop", "are dropped"],
];
const COLOURINGS: Choice[] = [
  ["own", "each side's own clusters"],
  ["reference", "reference clusters"],
  ["predicted", "predicted clusters"],
];

/** The switches that only some data calls for: an embedding's colours, and unassigned items. */
export function options(view: View): Panel {
  const { store } = view;
  const colouring = dropdown(
    "Colour by",
    (value) => view.set({ colourBy: value as View["colourBy"] }),
    COLOURINGS,
  );
  const colouringField = labelled("Colour by", colouring.el);
  const policies = SIDES.map((side) => {
    const label = `Unassigned in ${side}`;
    const choose = (policy: string) => store.edit({ op: "policy", side, policy: policy as Policy });
    const control = dropdown(label, choose, POLICIES);
    return { side, control, field: labelled(label, control.el) };
  });
  const fields = [colouringField, ...policies.map(({ field }) => field)];
  const el = html("div", "cv-row", ...fields);

  const update = () => {
    colouring.show(view.colourBy);
    set(colouringField, { hidden: !store.sections.items.points || !view.shows("diagrams") });
    for (const { side, control, field } of policies) {
      const sent = store.latest("policy", (edit) => edit.side === side);
      control.show(sent?.policy ?? store.sections.frame.unassigned[side]);
      set(field, { hidden: !store.boards[side].clusters.has(UNASSIGNED) });
      set(control.el, { disabled: store.sections.frame.locked });
    }
    set(el, { hidden: fields.every((field) => field.hidden) });
  };
  return { el, update };
}
