// Where each cluster's outline and name are on screen, and what lies under a point.

import { clamp } from "../shared/format";
import { type Cluster, membersOf, type Point, spareId } from "../state/board";
import { UNASSIGNED } from "../state/protocol";
import { contains, distance, nearestItem, outline } from "./geometry";
import type { Stage } from "./stage";

const MOST_NAMED_ABOVE = 40;
const MOST_OUTLINED_OVERLAPS = 60;
const SMALLEST_NAMED_INSIDE = 11;
const LETTER_WIDTH = 0.62;
const TINY_SHARE = 0.04;
const FEW_ITEMS = 20;
const GRAB_SLACK = 1.17;
const DROP_SLACK = 7;

export interface Name {
  text: string;
  at: Point;
  width: number;
  fontSize: number;
  isChip: boolean;
}

export interface Shape {
  cluster: Cluster;
  centre: Point;
  /** An outline is a polygon or a circle of this radius. Clusters of points have neither. */
  polygon?: Point[];
  radius: number;
  name?: Name;
}

export function shapesOf(stage: Stage): Shape[] {
  const { board, camera, drawing } = stage;
  if (board.style === "tree") return [];
  const isHull =
    board.style === "overlaps"
      ? board.clusters.size <= MOST_OUTLINED_OVERLAPS
      : board.style === "bubbles" && board.isSmall;
  const shapes = [...board.clusters.values()].map((cluster, i): Shape => {
    const centre = camera.toScreen(cluster.centre);
    const radius = board.style === "bubbles" ? cluster.radius * camera.zoom : 0;
    if (!isHull) return { cluster, centre, radius };
    // Overlapping outlines get different margins, or they would coincide around shared items.
    const stagger = board.style === "overlaps" ? 0.07 * (i % 3) : 0;
    const margin = Math.max((drawing.outlineMargin + stagger) * board.spacing, 2);
    const corners = outline(board.xy, membersOf(board, cluster.id), margin);
    return { cluster, centre, radius, polygon: corners.map((corner) => camera.toScreen(corner)) };
  });
  placeNames(stage, shapes);
  return shapes;
}

/** Larger clusters are named first, and a name that would cover another waits for a zoom. */
function placeNames(stage: Stage, shapes: Shape[]): void {
  const { board, store, side } = stage;
  const [width, height] = stage.size;
  const placed: Name[] = [];
  const isClear = (name: Name) =>
    placed.every(
      ({ at, width, fontSize }) =>
        Math.abs(at[0] - name.at[0]) > (width + name.width) / 2 ||
        Math.abs(at[1] - name.at[1]) > fontSize + 3,
    );
  const isAbove = (shape: Shape) =>
    (shape.polygon || shape.radius) && shapes.length <= MOST_NAMED_ABOVE * stage.camera.zoom ** 2;
  const fontSize = shapes.length <= 14 ? 13 : 10;

  for (const shape of shapes.toSorted((a, b) => b.cluster.size - a.cluster.size)) {
    const isChip = !isAbove(shape);
    const isCramped =
      isChip &&
      board.style === "bubbles" &&
      (board.isSmall || shape.radius < SMALLEST_NAMED_INSIDE);
    const isSpare = isChip && placed.length >= MOST_NAMED_ABOVE;
    const isLeftOut = isCramped || isSpare || !stage.isInView(shape.centre);
    if (isLeftOut && !isScattered(stage, shape)) continue;
    const room = Math.max(width / Math.sqrt(1.6 * shapes.length), 2 * shape.radius);
    const letters = Math.min(Math.floor(room / (fontSize * LETTER_WIDTH)), 24);
    const { id } = shape.cluster;
    const text = isScattered(stage, shape)
      ? `× ${store.clusterText(side, id)}`
      : store.clusterLabel(side, id, Math.max(letters, 5));
    const span = [...text].length * fontSize * LETTER_WIDTH + (isChip ? 9 : 2);
    const name = spots(stage, shapes, shape, isChip, fontSize)
      .map(([x, y]): Name => {
        const at: Point = [clamp(x, span / 2 + 2, width - span / 2 - 2), clamp(y, 8, height - 8)];
        return { text, at, width: span, fontSize, isChip };
      })
      .find(isClear);
    if (name) placed.push(name);
    shape.name = name;
  }
}

/** Where a name could go, best first. */
function spots(stage: Stage, all: Shape[], shape: Shape, isChip: boolean, size: number): Point[] {
  const { polygon, centre, radius, cluster } = shape;
  const [x, y] = centre;
  if (isScattered(stage, shape)) return [[0, stage.board.height - size]];
  if (isChip) {
    // A chip would hide a small cluster of points, so it goes beside one where there is room.
    const isTiny =
      cluster.size < TINY_SHARE * stage.board.codes.length || cluster.size <= FEW_ITEMS;
    const rows = !radius && isTiny && all.length <= MOST_NAMED_ABOVE ? [-1, 1, 0] : [0, -1, 1];
    return rows.map((row) => [x, y + row * (size + Math.max(4, stage.radius))]);
  }
  const lift = size / 2 + 1.5;
  if (!polygon) return [[x, y - radius - lift]];
  const beyond = (axis: 0 | 1, direction: number, offset: number): Point => {
    const edge = direction * Math.max(...polygon.map((corner) => direction * corner[axis]));
    const along = polygon
      .filter((each) => Math.abs(each[axis] - edge) < 1)
      .map((each) => each[1 - axis]);
    const [across, out] = [
      (Math.min(...along) + Math.max(...along)) / 2,
      edge + direction * offset,
    ];
    return axis ? [across, out] : [out, across];
  };
  const sides = [
    beyond(1, -1, lift),
    beyond(1, 1, lift + 1),
    beyond(0, -1, size),
    beyond(0, 1, size),
  ];
  const isFree = (spot: Point) =>
    stage.isInView(spot) && !all.some((other) => other.polygon && contains(other.polygon, ...spot));
  return [...sides.filter(isFree), ...sides];
}

/** On an embedding the unassigned items lie anywhere, so their name keeps to a corner. */
function isScattered({ board }: Stage, { cluster }: Shape): boolean {
  return board.style === "points" && cluster.id === UNASSIGNED;
}

export function nameAt({ shapes }: Stage, [x, y]: Point): Shape | undefined {
  return shapes.find(
    ({ name }) =>
      name &&
      Math.abs(name.at[0] - x) <= Math.max(name.width / 2, 9) &&
      Math.abs(name.at[1] - y) <= name.fontSize * 0.7,
  );
}

export function itemAt(stage: Stage, at: Point, among?: Int32Array): number | undefined {
  const { board, camera, radius } = stage;
  return nearestItem(
    board.xy,
    camera.toBoard(at),
    Math.max(GRAB_SLACK * radius, 4) / camera.zoom,
    among,
  );
}

/** The cluster that takes what is dropped here. Empty space makes a new one. */
export function dropTargetAt(stage: Stage, at: Point): number | undefined {
  const { board } = stage;
  if (!stage.isInView(at)) return undefined;
  const gap = ({ polygon, centre, radius }: Shape) => {
    if (!polygon) return radius ? Math.max(distance(centre, at) - radius, 0) : Infinity;
    return contains(polygon, ...at) ? 0 : Math.min(...polygon.map((each) => distance(each, at)));
  };
  const [nearest] = stage.shapes
    .filter((shape) => gap(shape) <= Math.max(DROP_SLACK, stage.radius))
    .sort((a, b) => gap(a) - gap(b) || distance(a.centre, at) - distance(b.centre, at));
  const shape = nearest && !gap(nearest) ? nearest : (nameAt(stage, at) ?? nearest);
  if (shape) return shape.cluster.id;
  const item = board.style === "bubbles" ? undefined : itemAt(stage, at);
  return item === undefined ? spareId(board) : board.codes[item];
}
