import type { Point } from "../state/board";

const DIRECTIONS = Array.from({ length: 48 }, (_, i): Point => {
  const angle = (i * Math.PI) / 24 + 0.01;
  return [Math.cos(angle), Math.sin(angle)];
});

/**
 * The convex hull of some items, grown by a margin. It always has the same number of corners, so
 * that the browser can morph one outline into the next.
 */
export function outline(xy: Float32Array, items: ArrayLike<number>, margin: number): Point[] {
  return DIRECTIONS.map(([dx, dy]) => {
    let [farthest, reach] = [0, -Infinity];
    for (let i = 0; i < items.length; i++) {
      const along = xy[2 * items[i]] * dx + xy[2 * items[i] + 1] * dy;
      if (along > reach) {
        farthest = items[i];
        reach = along;
      }
    }
    return [xy[2 * farthest] + margin * dx, xy[2 * farthest + 1] + margin * dy];
  });
}

export function contains(polygon: Point[], x: number, y: number): boolean {
  let isInside = false;
  for (let i = 0, j = polygon.length - 1; i < polygon.length; j = i++) {
    const a = polygon[i];
    const b = polygon[j];
    if (a[1] > y !== b[1] > y && x < ((b[0] - a[0]) * (y - a[1])) / (b[1] - a[1]) + a[0]) {
      isInside = !isInside;
    }
  }
  return isInside;
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

export function nearestItem(
  xy: Float32Array,
  [x, y]: Point,
  within: number,
  among?: Int32Array,
): number | undefined {
  let nearest: number | undefined;
  let least = within * within;
  for (let i = 0, count = among?.length ?? xy.length / 2; i < count; i++) {
    const item = among ? among[i] : i;
    const squared = (xy[2 * item] - x) ** 2 + (xy[2 * item + 1] - y) ** 2;
    if (squared <= least) [nearest, least] = [item, squared];
  }
  return nearest;
}

export function pathThrough(points: Point[]): string {
  return `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;
}

export function circlePath([x, y]: Point, radius: number): string {
  const arc = `a${radius} ${radius} 0 1 0`;
  return `M${x - radius} ${y}${arc} ${2 * radius} 0${arc} ${-2 * radius} 0Z`;
}
