import { expect, test } from "vitest";
import { Camera } from "../src/diagram/camera";

const WHOLE = { left: 0, top: 0, width: 400, height: 300 };
const AT_REST = new Camera(WHOLE);

test("zooming keeps the point under the pointer still", () => {
  const camera = new Camera(WHOLE, AT_REST.moved(4, [100, 60], [0, 0]));
  expect(camera.toScreen([100, 60])).toEqual([100, 60]);
  expect(camera.toBoard(camera.toScreen([120, 70]))).toEqual([120, 70]);
});

test("the view never leaves the board", () => {
  const camera = new Camera(WHOLE, AT_REST.moved(2, [0, 0], [-9000, 9000]));
  expect(camera.toBoard([400, 0])).toEqual([400, 0]);
  expect(new Camera(WHOLE, camera.moved(0, [0, 0], [0, 0]))).toEqual(AT_REST);
});

test("a fitted box is whole, and fills the screen one way", () => {
  const camera = new Camera(WHOLE, AT_REST.fitted({ left: 100, top: 100, width: 100, height: 25 }));
  expect(camera.toScreen([100, 100])).toEqual([0, 100]);
  expect(camera.toScreen([200, 125])).toEqual([400, 200]);
});
