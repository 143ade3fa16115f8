import { button, fill, html, set, setText } from "../shared/dom";
import { decimal } from "../shared/format";
import type { CheckRow, Reply } from "../state/protocol";
import type { Panel, View } from "../state/view";

const PATIENCE = " On this many items they may take half a minute, and edits wait until then.";

/** Our numbers beside those of clusim and scikit-learn, on demand. */
export function crosscheck(view: View): Panel {
  const { store } = view;
  let reply: Reply<"crosscheck"> | undefined;
  let isRunning = false;
  const summary = html("p", { "aria-live": "polite" });
  const table = html("table", { class: "cv-checks", "aria-label": "Cross-check" });
  const scroller = html(
    "div",
    { class: "cv-scroll cv-tall", tabindex: 0, role: "group", "aria-label": "Results" },
    table,
  );
  const run = button("Check against clusim", async () => {
    isRunning = true;
    store.changed();
    reply = await store.ask("crosscheck", {});
    isRunning = false;
    const headers = ["Measure", "Ours", "Theirs", "Verdict"].map((text) =>
      html("th", { scope: "col" }, text),
    );
    fill(table, html("tr", {}, ...headers), ...(reply.rows ?? []).flatMap(rowsOf));
    store.changed();
  });
  const el = html("div", "cv-stack", html("div", "cv-row", run), summary, scroller);

  const update = () => {
    const isCurrent = reply?.revision === store.sections.frame.revision;
    set(run, { "aria-disabled": isRunning });
    set(scroller, { hidden: !isCurrent || !reply?.rows });
    const idle = `Runs clusim and scikit-learn on these two clusterings, and compares every number.${store.boards.reference.isSmall ? "" : PATIENCE}`;
    setText(
      summary,
      isRunning ? "Checking…" : isCurrent ? (reply?.error ?? tally(reply?.rows)) : idle,
    );
  };
  return { el, update };
}

function rowsOf({ measure, peer, ours, theirs, status, reason }: CheckRow): HTMLElement[] {
  const row = html(
    "tr",
    { "data-status": status, "data-check": measure },
    html("th", { scope: "row" }, measure, html("span", "cv-muted", ` ${peer}`)),
    html("td", {}, decimal(ours, 4)),
    html("td", {}, status === "peer failed" ? "–" : decimal(theirs, 4)),
    html("td", {}, status),
  );
  if (status === "agrees" || !reason) return [row];
  return [row, html("tr", {}, html("td", { colspan: 4, class: "cv-muted" }, reason))];
}

function tally(rows: CheckRow[] = []): string {
  const counts = new Map<string, number>();
  for (const { status } of rows) counts.set(status, (counts.get(status) ?? 0) + 1);
  return [...counts].map(([status, count]) => `${status}: ${count}`).join(" · ");
}
