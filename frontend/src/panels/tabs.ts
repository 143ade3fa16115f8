import { button, html, set, uniqueId } from "../shared/dom";
import { memo } from "../shared/memo";
import { isPartition } from "../state/board";
import type { Store } from "../state/store";
import type { Panel, View } from "../state/view";
import { chance } from "./chance";
import { crosscheck } from "./crosscheck";
import { curves } from "./curves";
import { grid } from "./grid";
import { itemScores } from "./item_scores";
import { landscape } from "./landscape";
import { matrix } from "./matrix";
import { table } from "./table";

interface Tab {
  label: string;
  create(view: View): Panel;
  applies(store: Store): boolean;
}

const LONGEST_SHORT_NAME = 12;

const always = () => true;
const onPartitions = ({ boards }: Store) => Object.values(boards).every(isPartition);

/** By the names that `panels=` takes. */
const TABS: Record<string, Tab> = {
  landscape: { label: "Landscape", create: landscape, applies: (s) => !!s.replica.axes },
  pairs: { label: "Pairs", create: matrix, applies: onPartitions },
  grid: {
    label: "Grid",
    create: grid,
    applies: (s) => onPartitions(s) && s.boards.reference.isSmall,
  },
  table: { label: "Table", create: table, applies: onPartitions },
  items: { label: "Items", create: itemScores, applies: always },
  chance: {
    label: "Chance",
    create: chance,
    applies: (s) => onPartitions(s) && s.results.scores.length > 0,
  },
  curves: { label: "Curves", create: curves, applies: (s) => !!s.curves },
  crosscheck: { label: "Check", create: crosscheck, applies: always },
};

export function tabs(view: View): Panel {
  const { store } = view;
  const body = html("div", { class: "cv-tab-body", role: "tabpanel", tabindex: 0, id: uniqueId() });
  const choose = (tab: string | undefined) => view.set({ tab, isColouredByScore: true });
  const entries = store.sections.items.panels
    .filter((name) => name in TABS)
    .map((name) => {
      const attributes = { class: "cv-tab", role: "tab", "aria-controls": body.id };
      const tab = button(TABS[name].label, () => choose(name), attributes);
      return { name, tab, panel: TABS[name].create(view) };
    });
  const offered = () => entries.filter(({ name }) => TABS[name].applies(store));
  const strip = html(
    "div",
    { class: "cv-tab-strip", role: "tablist" },
    ...entries.map((e) => e.tab),
  );
  body.append(...entries.map(({ panel }) => panel.el));
  strip.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || view.hidesScores) return;
    const choices = offered();
    const next = choices.at(
      (choices.findIndex((e) => e.name === view.tab) + step) % choices.length,
    );
    choose(next?.name);
    next?.tab.focus();
    event.preventDefault();
  });
  const el = html("div", "cv-tabs", strip, body);
  const [loaded, selected, named] = [memo(), memo(), memo()];
  let setAside: string | undefined;

  const update = () => {
    let names = offered().map(({ name }) => name);
    // The tab to return to once hidden scores are shown again.
    view.tab = setAside ?? view.tab;
    const open = (name: string) => {
      if (names.includes(name)) view.tab = name;
    };
    loaded([store.sections.items.experiment, names[0]], () => {
      open(names.includes("curves") ? "curves" : names[0]);
      // With overlaps or trees this tab opens unasked, and should not hide their own colours.
      view.isColouredByScore = store.sections.items.panels.find((name) => name in TABS) === "items";
    });
    // A selected score brings up the counts that it uses, but never hides a chart to do so.
    selected([view.measure], () => {
      if (view.tab !== "pairs" && view.tab !== "table") return;
      if (view.uses.some((term) => ["tp", "fp", "fn", "tn"].includes(term))) open("pairs");
      else if (view.uses.length) open("table");
    });
    if (!view.tab || !names.includes(view.tab)) view.tab = names[0];
    setAside = view.hidesScores ? view.tab : undefined;
    if (view.hidesScores) {
      // Every tab gives the scores away, and only the matrix has a use without its numbers.
      names = names.filter((name) => name === "pairs");
      view.tab = names[0];
    }

    set(el, { hidden: !names.length });
    // The Table tab's axes then need more of the width.
    named([store.sections.items], () => {
      const isLong = (text: string) => text.length > LONGEST_SHORT_NAME;
      set(el, { "data-long-names": store.sections.names.reference.texts.some(isLong) });
    });
    for (const { name, tab, panel } of entries) {
      const isOpen = name === view.tab;
      set(tab, {
        hidden: !names.includes(name),
        "aria-selected": isOpen,
        tabindex: isOpen ? 0 : -1,
      });
      set(panel.el, { hidden: !isOpen, "data-panel": name });
      if (isOpen) set(body, { "aria-label": TABS[name].label });
      // The matrix is cheap, and its values are a hook for tests, so it stays current.
      if (isOpen || name === "pairs") panel.update();
    }
  };
  return { el, update };
}
