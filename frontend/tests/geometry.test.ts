import { expect, test } from "vitest";
import { contains, nearestItem, outline } from "../src/diagram/geometry";
import type { Point } from "../src/state/board";

const SQUARE = Float32Array.of(0, 0, 10, 0, 10, 10, 0, 10);

test("an outline holds its items with a margin, and nothing further off", () => {
  const polygon = outline(SQUARE, [0, 1, 2], 2);
  expect([contains(polygon, 0, 0), contains(polygon, 11.9, 5)]).toEqual([true, true]);
  expect([contains(polygon, 0, 10), contains(polygon, 12.1, 5)]).toEqual([false, false]);
});

test("outlines have the same number of corners, so that one can morph into another", () => {
  expect(outline(SQUARE, [0], 2)).toHaveLength(outline(SQUARE, [0, 1, 2, 3], 2).length);
});

test("a loop's dent is outside it", () => {
  const dented: Point[] = [
    [0, 0],
    [10, 0],
    [10, 10],
    [5, 3],
    [0, 10],
  ];
  expect([contains(dented, 5, 2), contains(dented, 5, 6)]).toEqual([true, false]);
});

test("the nearest item must be within reach, and among those offered", () => {
  expect(nearestItem(SQUARE, [9, 2], 3)).toBe(1);
  expect(nearestItem(SQUARE, [5, 5], 3)).toBeUndefined();
  expect(nearestItem(SQUARE, [9, 2], 20, Int32Array.of(2, 3))).toBe(2);
});
