import {
  type Drawing,
  type Keyframe,
  type Memberships,
  type Move,
  type Sections,
  type Side,
  UNASSIGNED,
} from "./protocol";

export type Point = [x: number, y: number];

export interface Cluster {
  id: number;
  colour: number;
  size: number;
  centre: Point;
  radius: number;
  anchor: Point;
}

/** One side as it is drawn. Its meaning is given in clusterviz/layout/board.py. */
export interface Board extends Keyframe {
  xy: Float32Array;
  isSmall: boolean;
  spacing: number;
  /** By id, in order, with any unassigned items last. */
  clusters: Map<number, Cluster>;
  spare: number[];
  vacancy: [x: number, y: number, radius: number] | null;
}

export function readBoard(sections: Sections, side: Side): Board {
  const { items } = sections;
  const keyframe = sections[side];
  const { ids, colours, centres, radii, anchors, patch, spacing, spare, vacancy } =
    sections.frame.sides[side];
  const codes = keyframe.codes.slice();
  const xy = keyframe.xy?.slice() ?? (items.points as Float32Array);
  patch.items.forEach((item, i) => {
    codes[item] = patch.codes[i];
    if (keyframe.xy) xy.set(patch.xy.subarray(2 * i, 2 * i + 2), 2 * item);
  });
  const clusters = Array.from(ids, (id, i): Cluster => {
    const centre = pointAt(centres, i);
    const anchor = anchors.length ? pointAt(anchors, i) : centre;
    return { id, colour: colours[i], size: 0, centre, radius: radii[i], anchor };
  });
  const isSmall = items.count <= items.drawing.smallBoard;
  const board = { ...keyframe, codes, xy, isSmall, spacing, spare, vacancy };
  return { ...board, clusters: counted(clusters, board.memberships?.clusters ?? codes) };
}

/** What a move will look like, shown until the kernel's own layout arrives. */
export function withMove(board: Board, move: Move, drawing: Drawing): Board {
  const movers = board.memberships
    ? move.items
    : move.items.filter((item) => board.codes[item] !== move.cluster);
  const target = board.clusters.get(move.cluster) ?? newCluster(board, move, drawing);
  const codes = board.codes.slice();
  for (const item of movers) codes[item] = move.cluster;
  const memberships = board.memberships && rejoined(board.memberships, move);
  const others = [...board.clusters.values()].filter((cluster) => cluster !== target);
  const clusters = counted([...others, target], memberships?.clusters ?? codes);
  const xy = board.style === "points" ? board.xy : seated(board, movers, target, drawing);
  const tookVacancy = !board.clusters.has(move.cluster) && !move.at;
  return {
    ...board,
    codes,
    memberships,
    clusters,
    xy,
    vacancy: tookVacancy ? null : board.vacancy,
  };
}

export function pointAt(xy: Float32Array, index: number): Point {
  return [xy[2 * index], xy[2 * index + 1]];
}

/** The id that a new cluster would get. */
export function spareId(board: Board): number | undefined {
  return board.spare.find((id) => !board.clusters.has(id));
}

export function isPartition(board: Board): boolean {
  return board.style !== "tree" && !board.memberships;
}

export function namedClusters(board: Board): Cluster[] {
  if (board.style === "tree") return [];
  return [...board.clusters.values()].filter(({ id }) => id !== UNASSIGNED);
}

export function membersOf(board: Board, id: number): Int32Array {
  const { memberships, codes } = board;
  if (memberships) return memberships.items.filter((_, i) => memberships.clusters[i] === id);
  return itemsWhere(codes.length, (item) => codes[item] === id);
}

export function clustersOf(board: Board, item: number): number[] {
  const { memberships } = board;
  if (!memberships) return [board.codes[item]];
  return [...memberships.clusters.filter((_, i) => memberships.items[i] === item)];
}

export function itemsWhere(count: number, test: (item: number) => boolean): Int32Array {
  const found: number[] = [];
  for (let item = 0; item < count; item++) if (test(item)) found.push(item);
  return Int32Array.from(found);
}

function counted(clusters: Cluster[], codes: Int32Array): Map<number, Cluster> {
  const sizes = new Int32Array(clusters.reduce((most, { id }) => Math.max(most, id), 0) + 2);
  for (let i = 0; i < codes.length; i++) sizes[codes[i] + 1]++;
  const present = clusters.filter(({ id }) => sizes[id + 1]);
  // As an unsigned number, the id of the unassigned items is the largest.
  present.sort((a, b) => (a.id >>> 0) - (b.id >>> 0));
  return new Map(present.map((each) => [each.id, { ...each, size: sizes[each.id + 1] }]));
}

function newCluster(board: Board, move: Move, drawing: Drawing): Cluster {
  const [x, y] = move.at ?? board.vacancy ?? pointAt(board.xy, move.items[0]);
  const used = new Set([...board.clusters.values()].map(({ colour }) => colour));
  let colour = 0;
  while (used.has(colour)) colour++;
  return {
    id: move.cluster,
    colour: move.cluster === UNASSIGNED ? UNASSIGNED : colour,
    size: 0,
    centre: [x, y],
    anchor: [x, y],
    radius: board.spacing * drawing.outlineMargin * Math.sqrt(move.items.length),
  };
}

function rejoined({ items, clusters }: Memberships, move: Move): Memberships {
  const movers = new Set(move.items);
  const stays = (_: number, i: number) => !movers.has(items[i]);
  return {
    items: Int32Array.from([...items.filter(stays), ...move.items]),
    clusters: Int32Array.from([...clusters.filter(stays), ...move.items.map(() => move.cluster)]),
  };
}

function seated(board: Board, movers: Int32Array, target: Cluster, drawing: Drawing): Float32Array {
  const xy = board.xy.slice();
  const [x, y] = target.anchor;
  if (!board.isSmall) {
    movers.forEach((item, i) => {
      xy.set([x + target.radius * Math.cos(i), y + target.radius * Math.sin(i)], 2 * item);
    });
    return xy;
  }
  // The lowest free seats, which are the ones that Python will pick too.
  const taken = Array.from(membersOf(board, target.id), (item) => pointAt(board.xy, item));
  const isTaken = ([sx, sy]: Point) =>
    taken.some(([tx, ty]) => Math.hypot(tx - sx, ty - sy) < 0.9 * board.spacing);
  const free = Array.from({ length: drawing.seats.length / 2 }, (_, seat): Point => {
    const [dx, dy] = pointAt(drawing.seats, seat);
    return [x + dx * board.spacing, y + dy * board.spacing];
  }).filter((seat) => !isTaken(seat));
  movers.forEach((item, i) => {
    xy.set(free[i] ?? target.anchor, 2 * item);
  });
  return xy;
}
