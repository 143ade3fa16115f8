import { fill, html, keyedList, set, setText } from "../shared/dom";
import { keepInView } from "../shared/host";
import { memo } from "../shared/memo";
import { openOnArrows } from "../shared/picker";
import type { Panel, View } from "../state/view";
import { hidingButton } from "./hiding";
import { scoreTile } from "./score_tile";

const FAMILIES: Record<string, string> = {
  pairs: "Counting pairs",
  information: "Information",
  matching: "Matching clusters",
  overlap: "Overlaps",
  element: "Element-centric",
  custom: "Your own",
};

/** A tile for each score, and the dropdown that adds one. */
export function scores(view: View): Panel {
  const { store } = view;
  const keys = () => store.results.scores.map(({ key }) => key);
  const choose = (chosen: string[]) => store.edit({ op: "measures", keys: chosen });
  const list = html("div", "cv-score-tiles");
  const tiles = keyedList(list, (key: string) =>
    scoreTile(view, key, () => choose(keys().filter((other) => other !== key))),
  );
  const add = html("select", { class: "cv-select cv-quiet", "aria-label": "Add a measure" });
  openOnArrows(add);
  add.addEventListener("change", () => add.value && choose([...keys(), add.value]));
  const tip = html("span", "cv-tally");
  const hiding = hidingButton(view);
  const footer = html("div", "cv-score-footer", tip, hiding.el, view.shows("measures") && add);
  const el = html(
    "div",
    { class: "cv-scores", role: "group", "aria-label": "Scores" },
    list,
    footer,
  );
  const follow = keepInView(list);
  const offered = memo();

  const update = () => {
    const shown = store.results.scores;
    if (!shown.some(({ key }) => key === view.measure)) view.measure = undefined;
    set(el, { "aria-busy": store.isWaiting && !store.isSettled });
    tiles(shown.map(({ key }) => key)).forEach((tile, i) => {
      tile.show(shown[i]);
    });
    const offersHiding = view.isFullScreen || view.hidesScores;
    hiding.update();
    set(hiding.el, { hidden: !offersHiding });
    setText(tip, view.shows("formula") && !offersHiding ? "Select one to see why" : "");
    follow(view.drag?.at && `[data-side=${view.drag.side}]`);
    const { catalogue } = store.sections;
    offered([catalogue, JSON.stringify(keys())], () => {
      const groups = Object.entries(FAMILIES).map(([family, label]) => {
        const options = catalogue
          .filter((measure) => measure.family === family && !keys().includes(measure.key))
          .map(({ key, title }) => html("option", { value: key }, title));
        return options.length > 0 && html("optgroup", { label }, ...options);
      });
      fill(add, html("option", { value: "" }, "Add a measure"), ...groups);
    });
  };
  return { el, update };
}
