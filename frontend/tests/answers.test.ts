import { expect, test } from "vitest";
import { Answers } from "../src/site/answers";

function newStorage(): Storage {
  return Object.create({
    setItem(this: Record<string, string>, key: string, text: string) {
      this[key] = text;
    },
  });
}

const inStorage = (storage = newStorage(), site = "a ") => new Answers(() => storage, site);
const answer = (label: string, time = 1) => ({ labels: [label, null], solved: true, time });

test("the file holds the labels of this site's answers, from every tab, and no verdict", () => {
  const storage = newStorage();
  const tab = inStorage(storage);
  inStorage(storage).keep("one", answer("A"));
  inStorage(storage, "b ").keep("elsewhere", answer("A"));
  tab.keep("two", answer("B"));
  expect(JSON.parse(tab.toFile())).toEqual({
    format: 1,
    challenges: { one: { labels: ["A", null] }, two: { labels: ["B", null] } },
  });
});

test("an answer that the browser will not store is reported, and can still be downloaded", () => {
  const answers = new Answers(() => {
    throw new Error("Storage is off.");
  }, "a ");
  expect(answers.keep("one", answer("A"))).toBe(false);
  expect(JSON.parse(answers.toFile()).challenges.one.labels).toEqual(["A", null]);
});

test("a file with any damage changes nothing", () => {
  const answers = inStorage();
  const challenges = { one: { labels: [1] }, two: { labels: [{}] } };
  for (const text of ["", "[]", '{"format": 2}', JSON.stringify({ format: 1, challenges })]) {
    expect(() => answers.fromFile(text)).toThrow("damaged");
  }
  expect(answers.all().size).toBe(0);
});

test("answers carried from another page replace only older ones", () => {
  const [here, there] = [inStorage(), inStorage()];
  here.keep("one", answer("old", 1));
  here.keep("two", answer("new", 3));
  there.keep("one", answer("new", 2));
  there.keep("two", answer("old", 2));
  here.merge(there.toText());
  expect([...here.all().values()].map(({ labels }) => labels[0])).toEqual(["new", "new"]);
});
