import type { Edit, Frame, Reply, Results, Topics } from "./protocol";
import { type Model, send, unpack } from "./wire";

// Without a cap, a busy kernel falls ever further behind. The rest wait and go as one batch.
const MOST_IN_FLIGHT = 4;
const SLOW_MS = 400;
const SILENT_MS = 6000;

export type Health = "fine" | "slow" | "silent" | "gone";

export interface Pending {
  edit: Edit & { epoch: number };
  /** The scores that a preview promised for this edit, and the footing that they rest on. */
  promised?: { results: Results; footing: string | undefined };
  batch?: number;
}

/** The line to the kernel: edits until they are acknowledged, and questions until answered. */
export class Link {
  pending: Pending[] = [];
  health: Health = "fine";
  private readonly client = Math.random().toString(36).slice(2);
  private readonly listeners = new Map<number, (reply: never) => void>();
  private sent = 0;
  private acknowledged = 0;
  private asked = 0;
  private timer = 0;

  constructor(
    private readonly model: Model,
    private readonly onChange: () => void,
  ) {
    model.on("msg:custom", (content, buffers) => {
      const reply = unpack<{ client: string; number: number }>({ ...content, buffers });
      if (reply.client !== this.client) return;
      this.listeners.get(reply.number)?.(reply as never);
      this.listeners.delete(reply.number);
    });
    // Jupyter's widget manager fires this when the kernel restarts or dies.
    model.on("comm_live_update", () => this.setHealth("gone"));
  }

  submit(entry: Pending): void {
    const last = this.pending.at(-1);
    const isOvertaken =
      last?.edit.op === "slide" &&
      entry.edit.op === "slide" &&
      last.batch === undefined &&
      last.edit.gesture === entry.edit.gesture;
    this.pending = [...(isOvertaken ? this.pending.slice(0, -1) : this.pending), entry];
    if (this.pending.length === 1) this.watch();
    this.flush();
  }

  ask<T extends keyof Topics>(topic: T, question: Topics[T][0], epoch: number): Promise<Reply<T>> {
    return new Promise((resolve) => {
      this.listeners.set(++this.asked, resolve);
      this.post({ topic, ...question, epoch, number: this.asked });
    });
  }

  acknowledge(frame: Frame): void {
    this.acknowledged = frame.acks[this.client] ?? this.acknowledged;
    this.pending = this.pending.filter(({ batch }) => (batch ?? Infinity) > this.acknowledged);
    this.health = "fine";
    this.watch();
    this.flush();
  }

  close(): void {
    clearTimeout(this.timer);
    this.listeners.clear();
  }

  private flush(): void {
    const waiting = this.pending.filter(({ batch }) => batch === undefined);
    if (!waiting.length || this.sent - this.acknowledged >= MOST_IN_FLIGHT) return;
    this.sent++;
    for (const entry of waiting) entry.batch = this.sent;
    this.post({ edits: waiting.map(({ edit }) => edit), number: this.sent });
  }

  private post(message: object): void {
    try {
      send(this.model, { ...message, client: this.client });
    } catch {
      this.setHealth("gone");
    }
  }

  private watch(): void {
    clearTimeout(this.timer);
    if (!this.pending.length || this.health === "gone") return;
    this.timer = setTimeout(() => {
      this.setHealth("slow");
      this.timer = setTimeout(() => this.setHealth("silent"), SILENT_MS);
    }, SLOW_MS);
  }

  private setHealth(health: Health): void {
    clearTimeout(this.timer);
    this.health = health;
    this.onChange();
  }
}
