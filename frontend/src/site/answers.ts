// A student's answers, kept in the browser. clusterviz/teaching/answers.py describes their file.

type Name = string | number | boolean;
export type Label = Name | Name[] | null;

export interface Answer {
  labels: Label[];
  /** Only for the student's own tally. The file holds no verdict. */
  solved: boolean;
  time: number;
}

const FORMAT = 1;

const isName = (value: unknown) => ["string", "number", "boolean"].includes(typeof value);
const isLabel = (value: unknown) => value === null || [value].flat().every(isName);
const hasLabels = (entry: unknown): entry is Answer => {
  const labels = (entry as Answer | null)?.labels;
  return Array.isArray(labels) && labels.every(isLabel);
};

function parsed(text: string | null) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/** Each answer has its own key, so that two tabs cannot undo each other's work. */
export class Answers {
  /** What the browser refused to store, which can still be downloaded from this page. */
  private unstored = new Map<string, Answer>();

  constructor(
    private storage: () => Storage,
    private prefix: string,
  ) {}

  all(): Map<string, Answer> {
    let stored: [string, string][] = [];
    try {
      stored = Object.entries(this.storage());
    } catch {
      // Storage is switched off, which `keep` reports.
    }
    const own = stored
      .filter(([key]) => key.startsWith(this.prefix))
      .map(([key, text]): [string, Answer] => [key.slice(this.prefix.length), parsed(text)]);
    return new Map([...own.filter(([, answer]) => hasLabels(answer)), ...this.unstored]);
  }

  /** Whether the answer will outlast this page. */
  keep(name: string, answer: Answer): boolean {
    try {
      this.storage().setItem(this.prefix + name, JSON.stringify(answer));
      this.unstored.delete(name);
    } catch {
      this.unstored.set(name, answer);
    }
    return !this.unstored.has(name);
  }

  toFile(): string {
    const entries = [...this.all()].map(([name, { labels }]) => [name, { labels }]);
    return `${JSON.stringify({ format: FORMAT, challenges: Object.fromEntries(entries) })}\n`;
  }

  /** Takes every answer in a file, or none if any is damaged. Returns how many. */
  fromFile(text: string): number {
    const file = parsed(text);
    const entries = Object.entries(file?.challenges ?? {});
    if (file?.format !== FORMAT || !entries.every(([, entry]) => hasLabels(entry))) {
      throw new Error("That file is damaged, or is not an answers file. Nothing has changed.");
    }
    for (const [name, { labels }] of entries as [string, Answer][]) {
      if (!this.keep(name, { labels, solved: false, time: Date.now() })) {
        throw new Error("This browser will not store the answers.");
      }
    }
    return entries.length;
  }

  toText(): string {
    return JSON.stringify(Object.fromEntries(this.all()));
  }

  /** Takes those answers of another page's `toText` that are newer than these. */
  merge(text: string): void {
    const own = this.all();
    for (const [name, answer] of Object.entries(parsed(text) ?? {})) {
      if (hasLabels(answer) && answer.time >= (own.get(name)?.time ?? 0)) this.keep(name, answer);
    }
  }
}
