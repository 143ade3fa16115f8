import { expect, test } from "vitest";
import { Camera } from "../src/diagram/camera";
import type { Point } from "../src/state/board";

const SIZE: Point = [400, 300];

test("zooming keeps the point under the pointer still", () => {
  const camera = new Camera().moved(4, [100, 60], [0, 0], SIZE);
  expect(camera.toScreen([100, 60])).toEqual([100, 60]);
  expect(camera.toBoard(camera.toScreen([120, 70]))).toEqual([120, 70]);
});

test("the view never leaves the board", () => {
  const camera = new Camera().moved(2, [0, 0], [-9000, 9000], SIZE);
  expect(camera.toBoard([400, 0])).toEqual([400, 0]);
  expect(camera.moved(0, [0, 0], [0, 0], SIZE)).toEqual(new Camera());
});
