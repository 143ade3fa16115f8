import { memo } from "../shared/memo";
import type { Edit, Option, Results } from "./protocol";
import type { Store } from "./store";

/** Null where the kernel had no scores to give. */
type Outcomes = Map<Option, Results | null>;

/** The scores that an edit would give for each value of one field, fetched before it is made. */
export class Previews {
  private readonly known = memo<Outcomes>();
  private isAsking = false;

  constructor(
    private readonly store: Store,
    private readonly field: "cluster" | "value" | "op",
    private readonly otherFields: () => Partial<Edit> = () => ({}),
  ) {}

  get isEmpty(): boolean {
    return !this.outcomes.size;
  }

  of(option: Option): Results | undefined {
    return this.outcomes.get(option) ?? undefined;
  }

  /**
   * Ask for those that are missing, one request at a time. The kernel may answer only the first,
   * and it declines a guess that would be costly.
   */
  fetch(wanted: (Option | undefined)[], isGuess = false): void {
    const { store, field, outcomes } = this;
    if (this.isAsking || !store.isSettled) return;
    const options = [...new Set(wanted)]
      .filter((option) => option !== undefined)
      .filter((option) => !outcomes.has(option));
    if (!options.length) return;
    const { revision } = store.sections.frame;
    this.isAsking = true;
    store.ask("preview", { edit: this.otherFields(), field, options, isGuess }).then((reply) => {
      this.isAsking = false;
      for (const [i, outcome] of (reply.outcomes ?? [null]).entries()) {
        outcomes.set(options[i], reply.revision === revision ? outcome : null);
      }
      store.changed();
    });
  }

  /** Make the edit. If its scores are known, they show at once. */
  make(option: Option, details: Partial<Edit> = {}): void {
    const edit = { ...this.otherFields(), [this.field]: option, ...details };
    this.store.edit(edit as Edit, this.of(option));
  }

  /** They are forgotten as soon as the edit, or what its scores depend on, is no longer the same. */
  private get outcomes(): Outcomes {
    const edit = this.otherFields();
    return this.known([this.store.footing(edit), ...Object.values(edit)], () => new Map());
  }
}
