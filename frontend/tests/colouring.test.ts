import { expect, test } from "vitest";
import { predictedColours } from "../src/layout/colouring";

function colours(reference: number[], predicted: number[], earlier = new Map<number, number>()) {
  const known = {
    codes: Int32Array.from(reference),
    colours: new Map(reference.map((id) => [id, id])),
  };
  return predictedColours(
    [...new Set(predicted)].sort(),
    earlier,
    Int32Array.from(predicted),
    known,
  );
}

test("matching clusters share a colour, and others get their own", () => {
  const found = colours([0, 0, 0, 1, 1, 1, 2, 2], [2, 2, 2, 1, 1, 3, 0, 0]);
  expect([...found.values()]).toEqual([2, 1, 0, 3]);
});

test("a tie does not make a colour jump", () => {
  const before = colours([0, 0, 0, 0], [0, 1, 1, 1]);
  expect([...before.values()]).toEqual([1, 0]);
  expect(colours([0, 0, 0, 0], [0, 0, 1, 1], before)).toEqual(before);
});
