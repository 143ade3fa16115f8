import { type Board, type Cluster, itemsWhere } from "./board";
import type { BySide } from "./protocol";

export interface Cell {
  row: Cluster;
  column: Cluster;
  count: number;
}

const LARGEST_DENSE = 1_000_000;
const known = new WeakMap<BySide<Board>, Cell[]>();

/** The non-empty cells of the contingency table, with unassigned items as a row and a column. */
export function crosstab(boards: BySide<Board>): Cell[] {
  const cells = known.get(boards) ?? count(boards);
  known.set(boards, cells);
  return cells;
}

export function itemsIn(boards: BySide<Board>, row: number, column: number): Int32Array {
  const [rows, columns] = [boards.reference.codes, boards.predicted.codes];
  return itemsWhere(rows.length, (item) => rows[item] === row && columns[item] === column);
}

function count({ reference, predicted }: BySide<Board>): Cell[] {
  const span = (board: Board) => Math.max(...board.clusters.keys()) + 2;
  const [height, width] = [span(reference), span(predicted)];
  const [rows, columns] = [reference.codes, predicted.codes];
  const cells: Cell[] = [];
  const add = (total: number, key: number) => {
    const row = reference.clusters.get(Math.floor(key / width) - 1) as Cluster;
    cells.push({ row, column: predicted.clusters.get((key % width) - 1) as Cluster, count: total });
  };
  if (height * width <= LARGEST_DENSE) {
    const totals = new Int32Array(height * width);
    for (let i = 0; i < rows.length; i++) totals[(rows[i] + 1) * width + columns[i] + 1]++;
    for (let key = 0; key < totals.length; key++) if (totals[key]) add(totals[key], key);
  } else {
    const totals = new Map<number, number>();
    for (let i = 0; i < rows.length; i++) {
      const key = (rows[i] + 1) * width + columns[i] + 1;
      totals.set(key, (totals.get(key) ?? 0) + 1);
    }
    totals.forEach(add);
  }
  return cells;
}
