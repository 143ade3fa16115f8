import { describeItems, describeTarget } from "../diagram/words";
import { html, set, setText } from "../shared/dom";
import { decimal, listed, plural } from "../shared/format";
import { memo } from "../shared/memo";
import { changeOf } from "../state/change";
import type { Health } from "../state/link";
import type { Results } from "../state/protocol";
import type { Store } from "../state/store";
import type { Panel, View } from "../state/view";

const KEEP_YOUR_WORK = "Copy as Python, under More, keeps your work.";
const TROUBLE: Partial<Record<Health, string>> = {
  silent: `The kernel is busy or has stopped, so Python has not seen your edits. ${KEEP_YOUR_WORK}`,
  gone: `No kernel: you can play on, but Python sees no edits until you run the cell again. ${KEEP_YOUR_WORK}`,
};

type Message = [tone: "trouble" | "conflict" | "plain", text: string];

/** One line for whatever most needs saying, and the live region for screen readers. */
export function status(view: View): Panel {
  const { store } = view;
  const line = html("p", "cv-status");
  const spoken = html("p", { class: "cv-unseen", role: "status", "aria-live": "polite" });
  view.announce = (text) => setText(spoken, text);
  const [scoresSpoken, previewSpoken, selectionSpoken] = [memo(), memo(), memo()];
  let isFirst = true;

  const update = () => {
    const [tone, text] = message(view);
    set(line, { "data-tone": tone, role: tone === "trouble" ? "alert" : undefined });
    setText(line, text);
    const say = (words: string) => void (isFirst || view.announce(words));
    const { length } = store.selection;
    selectionSpoken([length], () => say(`${plural(length, "item")} selected.`));
    scoresSpoken([store.sections.frame.revision, store.isWaiting], () =>
      say(view.hidesScores ? "Changed." : `${read(store, store.results)}. ${conflict(view) ?? ""}`),
    );
    const preview = view.hidesScores ? undefined : view.drag?.preview;
    previewSpoken([preview], () => preview && say(`${text} ${read(store, preview)}.`));
    isFirst = false;
  };
  return { el: html("div", {}, line, spoken), update };
}

function read(store: Store, { scores }: Results): string {
  const readings = scores.map(
    ({ key, value, isWaiting }) =>
      `${store.measure(key).label} ${isWaiting ? store.excuse : decimal(value)}`,
  );
  return readings.join(", ");
}

function message(view: View): Message {
  const { store, drag } = view;
  const { frame, items } = store.sections;
  if (frame.notice) return ["trouble", frame.notice];
  const disagreement = conflict(view);
  if (drag?.target !== undefined) {
    const target = describeTarget(store, drag.side, drag.target);
    const verb = drag.isSharing ? "Also adding" : "Moving";
    const action = `${verb} ${describeItems(store, drag.items)} to ${target}.`;
    return disagreement ? ["conflict", `${action} ${disagreement}`] : ["plain", action];
  }
  const trouble = TROUBLE[store.link.health];
  if (trouble) return ["trouble", `${disagreement ?? ""} ${trouble}`.trim()];
  if (store.link.health === "slow" && store.isWaiting) return ["trouble", `${store.excuse}…`];
  if (disagreement) return ["conflict", disagreement];
  if (store.selection.length) {
    return ["plain", `${plural(store.selection.length, "item")} selected. Drag them to a cluster.`];
  }
  const isDescribed = (frame.isAsLoaded || items.experiment) && !view.hidesScores;
  const description = isDescribed ? items.description : "";
  return ["plain", [description, view.hasEdited ? "" : hint(view)].join(" ").trim()];
}

function hint(view: View): string {
  const { predicted } = view.store.boards;
  if (view.store.sections.items.experiment || !view.shows("diagrams")) return "";
  if (predicted.style === "tree") return "";
  if (predicted.memberships) return "Drag an item to move it, or with Shift to share it.";
  if (!predicted.isSmall) return "Draw a loop around items to select them, then drag them.";
  return "Drag an item to another cluster, or to empty space.";
}

/** Says so when the last edit, or the one being previewed, improves one score and harms another. */
function conflict(view: View): string | undefined {
  const { store } = view;
  if (view.hidesScores || !view.shows("scores")) return undefined;
  const judging = (verdict: number) =>
    store.results.scores
      .map(({ key }) => store.measure(key))
      .filter(({ key, direction }) => Math.sign(changeOf(view, key)) * direction === verdict)
      .map(({ label }) => label);
  const [better, worse] = [judging(1), judging(-1)];
  if (!better.length || !worse.length) return undefined;
  return `The scores disagree: better by ${listed(better)}, worse by ${listed(worse)}.`;
}
