import { type Board, namedClusters, type Point, spareId } from "./board";
import type { Outcomes, Results, Side } from "./protocol";
import type { Store } from "./store";

const MOST_CLUSTERS_PREFETCHED = 30;

/** Items that have been picked up, and the scores that each place to drop them would give. */
export class Carry {
  /** The cluster under the items, or undefined where dropping them changes nothing. */
  target: number | undefined;
  /** Where the pointer is on the board. The keyboard leaves it unset. */
  at: Point | undefined;
  private outcomes: Outcomes = {};
  private revision = -1;
  private asked = new Set<number>();
  private isAsking = false;

  constructor(
    private readonly store: Store,
    readonly side: Side,
    readonly items: Int32Array,
  ) {}

  get board(): Board {
    return this.store.boards[this.side];
  }

  get preview(): Results | undefined {
    const isCurrent = this.store.isSettled && this.revision === this.store.sections.frame.revision;
    return isCurrent && this.target !== undefined ? this.outcomes[this.target] : undefined;
  }

  /** Whether a drop here would leave the clustering as it is. */
  isHome(cluster: number): boolean {
    const { codes, clusters, memberships } = this.board;
    const home = codes[this.items[0]];
    if (memberships || !this.items.every((item) => codes[item] === home)) return false;
    const isWholeCluster = clusters.get(home)?.size === this.items.length && home >= 0;
    return cluster === home || (isWholeCluster && cluster === spareId(this.board));
  }

  aim(cluster: number | undefined, at?: Point): void {
    this.at = at;
    this.target = cluster === undefined || this.isHome(cluster) ? undefined : cluster;
  }

  /** Ask for the previews that are missing, one request at a time. */
  fetch(mostPrefetched = MOST_CLUSTERS_PREFETCHED): void {
    const { store, side, items, board } = this;
    if (this.isAsking || !store.isSettled) return;
    const { revision } = store.sections.frame;
    let wanted = [this.target];
    if (revision !== this.revision) {
      [this.revision, this.outcomes, this.asked] = [revision, {}, new Set()];
      const ids = namedClusters(board).map(({ id }) => id);
      if (ids.length <= mostPrefetched) wanted = [this.target, ...ids, spareId(board)];
    }
    const clusters = [...new Set(wanted)]
      .filter((id) => id !== undefined)
      .filter((id) => !this.asked.has(id) && !this.isHome(id));
    if (!clusters.length) return;
    this.isAsking = true;
    store.ask("preview", { side, items, clusters }).then((reply) => {
      this.isAsking = false;
      // The kernel may stop early, but always answers the first.
      for (const id of [clusters[0], ...Object.keys(reply.outcomes ?? {})]) this.asked.add(+id);
      if (reply.revision === this.revision) Object.assign(this.outcomes, reply.outcomes);
      store.changed();
    });
  }

  /** With `share`, the items join the target and stay in their other clusters. */
  drop(share = false): void {
    const { store, side, items, target: cluster, preview, revision } = this;
    if (cluster === undefined) return;
    const at = this.at && Float32Array.from(this.at);
    const joining = { side, items, cluster, isNew: cluster === spareId(this.board) };
    if (share) store.edit({ op: "share", ...joining });
    else store.edit({ op: "move", ...joining, at }, preview && { revision, results: preview });
  }
}
