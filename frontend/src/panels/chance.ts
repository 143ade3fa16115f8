import { randomTables } from "../scoring/chance";
import { scorerOf } from "../scoring/results";
import { Scorer } from "../scoring/scorer";
import { CHART_WIDTH, chart, extent, histogram } from "../shared/chart";
import { button, type Choice, dropdown, fill, html, set, setText, svg } from "../shared/dom";
import { clamp, decimal, integer, plural, toNumber } from "../shared/format";
import { memo } from "../shared/memo";
import type { Reply } from "../state/protocol";
import type { Store } from "../state/store";
import type { Panel, View } from "../state/view";

const HEIGHT = 150;
const FRAME_MS = 30;
const MODELS: Choice[] = [
  ["perm", "same cluster sizes"],
  ["num", "same cluster count"],
  ["all", "any clustering"],
];

/** Scores of random predictions, piling up under the observed one. */
export function chance(view: View): Panel {
  const { store } = view;
  let model = "perm";
  let pile = { samples: [] as number[], error: "", waiting: 0 };
  const score = () =>
    store.results.scores.find(({ key }) => key === view.measure) ?? store.results.scores.at(0);

  const sample = (times: number) => async () => {
    const [measure, target] = [score()?.key, pile];
    if (!measure) return;
    target.waiting++;
    store.changed();
    const isWanted = () => pile === target && !view.signal.aborted;
    for await (const { samples = [], error = "" } of draws(store, measure, model, times)) {
      Object.assign(target, { samples: [...target.samples, ...samples.map(toNumber)], error });
      store.changed();
      if (!isWanted()) break;
    }
    target.waiting--;
    store.changed();
  };
  const measures = dropdown("Measure", (measure) => view.set({ measure }));
  const models = dropdown(
    "Random model",
    (value) => {
      model = value;
      store.changed();
    },
    MODELS,
  );
  const viewBox = `0 0 ${CHART_WIDTH} ${HEIGHT}`;
  const plot = svg("svg", {
    class: "cv-chart",
    viewBox,
    role: "img",
    "aria-label": "Scores by chance",
  });
  const summary = html("p", { class: "cv-readout", "aria-live": "polite" });
  const buttons = html(
    "span",
    "cv-group",
    button("Once", sample(1)),
    button("100 times", sample(100)),
  );
  const el = html(
    "div",
    "cv-stack",
    html("div", "cv-row", measures.el, models.el, buttons),
    plot,
    summary,
  );
  const [emptied, drawn] = [memo(), memo()];

  const draw = (label: string, observed: number, bounds: number[]) => {
    const samples = pile.samples.filter((value) => !Number.isNaN(value));
    const domain = extent([...bounds, observed, ...samples]);
    const axes = chart(HEIGHT, { domain, label }, { domain: [0, 1], label: "" });
    const mean = samples.reduce((sum, value) => sum + value, 0) / samples.length;
    const marker = (value: number, text: string, kind: string, top: number) => {
      if (!Number.isFinite(value)) return [];
      const x = axes.x(value);
      const words = { x: clamp(x, 52, CHART_WIDTH - 52), y: top - 4, "text-anchor": "middle" };
      return [
        svg("path", { class: `cv-marker ${kind}`, d: `M${x} ${top}V${axes.bottom}` }),
        svg("text", { class: "cv-chart-label", ...words }, `${text} ${decimal(value)}`),
      ];
    };
    fill(
      plot,
      ...axes.frame,
      ...histogram({ ...axes, top: 42 }, domain, samples, 40, { fewestForFullHeight: 8 }),
      ...marker(observed, "observed", "", 18),
      ...marker(mean, "chance", "cv-dashed", 36),
    );
    set(el, {
      "data-samples": pile.samples.length,
      "data-mean": samples.length ? mean : undefined,
    });
    const matched = samples.filter((value) => (value - observed) * direction() >= -1e-12).length;
    const undefinedCount = pile.samples.length - samples.length;
    const verdict = [
      `${plural(pile.samples.length, "random prediction")}, the last scoring ${decimal(pile.samples.at(-1))}.`,
      Number.isNaN(observed) ? "" : `As good as the observed one: ${integer(matched)}.`,
      undefinedCount ? `${integer(undefinedCount)} had no defined score.` : "",
    ];
    const invitation = "What would a random prediction score? Draw one, then many.";
    const text = pile.error || (pile.samples.length ? verdict.join(" ").trim() : invitation);
    setText(summary, pile.waiting ? "Drawing…" : text);
  };
  const direction = () => store.measure(score()?.key ?? "").direction || 1;

  const update = () => {
    const present = score();
    const choices = store.results.scores.map(({ key }): Choice => [key, store.measure(key).label]);
    measures.show(present?.key ?? "", choices);
    models.show(model);
    if (!present) return;
    // The pile stands for as long as the random model does, which is until a cluster's size changes.
    const sizes = Object.values(store.boards).map(({ clusters }) =>
      [...clusters.values()].map(({ id, size }) => (id < 0 ? -size : size)).sort(),
    );
    const stamp = JSON.stringify([sizes, store.sections.frame.unassigned]);
    emptied([present.key, model, stamp], () => {
      pile = { samples: [], error: "", waiting: 0 };
    });
    drawn([pile.samples, pile.waiting, present.value], () =>
      draw(store.measure(present.key).label, toNumber(present.value), present.bounds ?? []),
    );
  };
  return { el, update };
}

/** Random scores, a frame's worth at a time, or all from the kernel where only it can score. */
async function* draws(
  store: Store,
  key: string,
  model: string,
  times: number,
): AsyncGenerator<Reply<"chance">> {
  const [measure, scorer] = [store.measure(key), scorerOf(store.replica.present)];
  if (!scorer || measure.isOfAssigned || scorer.value(measure) === undefined) {
    await store.settled();
    return yield await store.link.ask("chance", { measure: key, model, times });
  }
  const next = randomTables(scorer.table, model);
  for (let left = times; left > 0; await new Promise((resolve) => setTimeout(resolve))) {
    const [samples, deadline] = [[] as number[], performance.now() + FRAME_MS];
    do {
      const value = new Scorer(next()).value(measure);
      if (value === undefined)
        return yield { error: "These random clusterings are too large to score here." };
      samples.push(value);
    } while (--left > 0 && performance.now() < deadline);
    yield { samples };
  }
}
