import { extent } from "../shared/chart";
import { button, fill, html, keyedList, openOnArrows, set, setText, svg } from "../shared/dom";
import { clamp, decimal, signed, toNumber } from "../shared/format";
import { memo } from "../shared/memo";
import { changeOf, previewOf } from "../state/change";
import type { Score, Value } from "../state/protocol";
import type { Panel, View } from "../state/view";

const FAMILIES: Record<string, string> = {
  pairs: "Counting pairs",
  information: "Information",
  matching: "Matching clusters",
  overlap: "Overlaps",
  element: "Element-centric",
  custom: "Your own",
};
const [TRAIL_WIDTH, TRAIL_HEIGHT] = [56, 22];
const FEWEST_TRAIL_STEPS = 4;

export function scores(view: View): Panel {
  const { store } = view;
  const keys = () => store.latest("measures")?.keys ?? store.results.scores.map(({ key }) => key);
  const choose = (chosen: string[]) => store.edit({ op: "measures", keys: chosen });
  const list = html("div");
  const rows = keyedList(list, (key: string) =>
    scoreRow(view, key, () => choose(keys().filter((other) => other !== key))),
  );
  const add = html("select", { class: "cv-select cv-quiet", "aria-label": "Add a measure" });
  openOnArrows(add);
  add.addEventListener("change", () => add.value && choose([...keys(), add.value]));
  const tip = html("span", "cv-tally", view.shows("formula") && "select one to see why");
  const heading = html(
    "div",
    "cv-heading",
    html("b", {}, "Scores"),
    tip,
    view.shows("measures") && add,
  );
  const el = html("div", "cv-scores", heading, list);
  const offered = memo();

  const update = () => {
    const shown = store.results.scores;
    if (!shown.some(({ key }) => key === view.measure)) view.measure = undefined;
    set(el, { "data-pending": store.isWaiting, "aria-busy": store.isWaiting });
    rows(shown.map(({ key }) => key)).forEach((row, i) => {
      row.show(shown[i]);
    });
    const { catalogue } = store.sections;
    offered([catalogue, JSON.stringify(keys())], () => {
      const groups = Object.entries(FAMILIES).map(([family, label]) => {
        const options = catalogue
          .filter((measure) => measure.family === family && !keys().includes(measure.key))
          .map(({ key, title }) => html("option", { value: key }, title));
        return options.length > 0 && html("optgroup", { label }, ...options);
      });
      fill(add, html("option", { value: "" }, "Add a measure…"), ...groups);
    });
  };
  return { el, update };
}

function scoreRow(view: View, key: string, onRemove: () => void) {
  const { store } = view;
  const { label, title } = store.measure(key);
  const [value, change, excuse] = ["value", "change", "excuse"].map((part) =>
    html("span", `cv-score-${part}`),
  );
  const bar = scoreBar();
  const line = svg("path");
  const viewBox = `-2 -2 ${TRAIL_WIDTH + 4} ${TRAIL_HEIGHT + 4}`;
  const trail = svg("svg", { class: "cv-trail", viewBox, "aria-hidden": true }, line);
  const parts = [html("span", "cv-score-label", label), value, bar.el, change, excuse];
  const select = () => view.set({ measure: view.measure === key ? undefined : key });
  const body = button(undefined, select, { class: "cv-score-body", title });
  fill(body, ...parts, view.shows("history") && trail);
  const remove = button("×", onRemove, { class: "cv-remove", "aria-label": `Remove ${label}` });
  const el = html(
    "div",
    { class: "cv-score", "data-measure": key },
    body,
    view.shows("measures") && remove,
  );

  const show = (score: Score) => {
    const preview = previewOf(view, key);
    const shown = preview ?? score;
    const why = shown.obstacle ?? shown.error ?? (shown.value === null ? shown.reason : null);
    set(el, {
      "data-value": score.value ?? "undefined",
      "data-preview": preview && (preview.value ?? "undefined"),
      "data-state": shown.obstacle
        ? "inapplicable"
        : shown.error
          ? "error"
          : shown.value === null && "undefined",
    });
    set(body, { "aria-pressed": view.measure === key });
    setText(value, shown.obstacle ? "n/a" : shown.error ? "error" : decimal(shown.value));
    setText(excuse, why ?? "");
    for (const part of [bar.el, change, trail]) set(part, { hidden: shown.value === null });
    set(excuse, { hidden: shown.value !== null, title: why ?? undefined });
    bar.show(shown, preview && score.value);

    const difference = changeOf(view, key);
    const verdict = Math.sign(difference) * store.measure(key).direction;
    setText(change, Number.isNaN(difference) ? "" : difference ? signed(difference) : "same");
    set(change, { "data-verdict": verdict > 0 ? "better" : verdict < 0 && "worse" });
    const d = trailPath(store.trail(key));
    set(line, { d });
    set(trail, { "data-drawn": Boolean(d) });
  };
  return { el, show };
}

/** A bar from zero, on the measure's own range. During a preview a tick marks the present value. */
function scoreBar() {
  const [level, zero, present] = ["level", "zero", "present"].map((part) =>
    html("span", `cv-bar-${part}`),
  );
  const [from, to] = [html("span"), html("span")];
  const track = html("span", "cv-bar-track", level, zero, present);
  const ends = html("span", "cv-bar-ends", from, to);
  const show = ({ value, bounds: [low, high] = [0, 1] }: Score, was: Value | undefined) => {
    const share = (x: number) => 100 * clamp((x - low) / (high - low) || 0, 0, 1);
    const [start, end] = [share(0), share(toNumber(value))].sort((a, b) => a - b);
    set(level, { style: `left: ${start}%; width: ${end - start}%` });
    set(zero, { style: `left: ${share(0)}%`, hidden: low >= 0 });
    set(present, { style: `left: ${share(toNumber(was))}%`, hidden: Number.isNaN(toNumber(was)) });
    setText(from, decimal(low, Number.isInteger(low) ? 0 : 1));
    setText(to, decimal(high, Number.isInteger(high) ? 0 : 1));
  };
  return { el: html("span", { class: "cv-bar", "aria-hidden": true }, track, ends), show };
}

function trailPath(trail: Value[]): string {
  const values = trail.map(toNumber);
  const [low, high] = extent(values);
  const step = TRAIL_WIDTH / Math.max(values.length - 1, FEWEST_TRAIL_STEPS);
  const segments = values.map((value, i) => {
    if (!Number.isFinite(value) || values.length < 2) return "";
    const y = TRAIL_HEIGHT * (1 - (value - low) / (high - low));
    return `${Number.isFinite(values[i - 1]) ? "L" : "M"}${(i * step).toFixed(1)} ${y.toFixed(1)}h0`;
  });
  return segments.join("");
}
