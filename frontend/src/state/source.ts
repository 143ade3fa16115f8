// "Copy as Python" and the CSV, made without the kernel. clusterviz/widget/source.py is the twin.

import { isPartition } from "./board";
import { SIDES, type Side, UNASSIGNED } from "./protocol";
import type { Store } from "./store";

export function pythonSource(store: Store): string {
  const { items, names, frame } = store.sections;
  const modules = new Set([...items.imports, ...SIDES.flatMap((side) => names[side].imports)]);
  const head = [...[...modules].sort(), "clusterviz as cv"].map((module) => `import ${module}`);
  const isSmall = store.boards.reference.isSmall;
  const sides = isSmall
    ? SIDES.map((side) => `${side} = ${store.boards[side].source ?? labels(store, side)}`)
    : [];
  const changes = SIDES.flatMap((side) => {
    const board = store.boards[side];
    if (!board.source && isPartition(board)) return isSmall ? [] : movesSinceStart(store, side);
    const whole = board.source && !isSmall ? [`ex.${side} = ${board.source}`] : [];
    return [...whole, ...unansweredMoves(store, side)];
  });
  return [...head, "", ...sides, frame.opening, ...changes, "ex", ""].join("\n");
}

export function labelsCsv(store: Store): string {
  const sides = SIDES.filter((side) => store.boards[side].style !== "tree");
  const columns = sides.map((side) => {
    const { codes, memberships } = store.boards[side];
    const column = Array.from(codes, (): string[] => []);
    (memberships?.clusters ?? codes).forEach((id, i) => {
      if (id !== UNASSIGNED) column[memberships?.items[i] ?? i].push(store.clusterText(side, id));
    });
    return column;
  });
  const rows = Array.from({ length: store.sections.items.count }, (_, item) => [
    store.itemText(item),
    ...columns.map((column) => column[item].join(";")),
  ]);
  const quoted = (text: string) =>
    /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  return [["item", ...sides], ...rows].map((row) => `${row.map(quoted).join(",")}\n`).join("");
}

function itemLiteral(store: Store, item: number): string {
  return store.sections.items.literals?.[item] ?? String(item);
}

function clusterLiteral(store: Store, side: Side, id: number): string {
  return id === UNASSIGNED ? "None" : store.sections.names[side].literals[id];
}

function labels(store: Store, side: Side): string {
  const literals = Array.from(store.boards[side].codes, (id) => clusterLiteral(store, side, id));
  if (!store.sections.items.literals) return `[${literals.join(", ")}]`;
  return `{${literals.map((label, item) => `${itemLiteral(store, item)}: ${label}`).join(", ")}}`;
}

function moveLine(store: Store, side: Side, items: ArrayLike<number>, id: number): string {
  const list = Array.from(items, (item) => itemLiteral(store, item)).join(", ");
  const suffix = side === "reference" ? ", side='reference'" : "";
  return `ex.move([${list}], ${clusterLiteral(store, side, id)}${suffix})`;
}

function movesSinceStart(store: Store, side: Side): string[] {
  const first = store.sections.items.firstCodes[side];
  const arrivals = new Map<number, number[]>();
  store.boards[side].codes.forEach((id, item) => {
    if (id !== first?.[item]) arrivals.get(id)?.push(item) ?? arrivals.set(id, [item]);
  });
  if (arrivals.size && !store.sections.frame.sides[side].canReplay) {
    return [`ex.${side} = ${labels(store, side)}`];
  }
  return [...arrivals].map(([id, items]) => moveLine(store, side, items, id));
}

function unansweredMoves(store: Store, side: Side): string[] {
  return store.moves.done
    .filter((move) => move.side === side)
    .map(({ items, cluster }) => moveLine(store, side, items, cluster));
}
