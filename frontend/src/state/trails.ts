import type { Score, Value } from "./protocol";

const LENGTH = 40;

/** Each score's recent values, one for each undo step, for its history line and its change. */
export class Trails {
  private steps: { step: number; scores: Score[] }[] = [];

  /** Within a step, as while a slider moves, the newest values replace the last. */
  record(step: number, scores: Score[]): void {
    const earlier = this.steps.filter((each) => each.step < step);
    this.steps = [...earlier, { step, scores }].slice(-LENGTH);
  }

  of(key: string): Value[] {
    const found = this.steps.map(({ scores }) => scores.find((score) => score.key === key));
    return found.slice(found.lastIndexOf(undefined) + 1).map((score) => score?.value ?? null);
  }
}
