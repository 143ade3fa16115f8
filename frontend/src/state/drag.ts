import { type Board, namedClusters, type Point, spareId } from "./board";
import { Previews } from "./previews";
import type { Results, Side } from "./protocol";
import type { Store } from "./store";

const MOST_CLUSTERS_PREFETCHED = 30;

/** Items that have been picked up, and the scores that each place to drop them would give. */
export class Drag {
  /** The cluster under the items, or undefined where dropping them changes nothing. */
  target: number | undefined;
  /** Where the pointer is on the board. The keyboard leaves it unset. */
  at: Point | undefined;
  /** Whether the items would join the target and stay in their other clusters. */
  isSharing = false;
  private readonly previews: Previews;

  constructor(
    private readonly store: Store,
    readonly side: Side,
    readonly items: Int32Array,
  ) {
    this.previews = new Previews(store, "cluster", () => ({
      op: this.isSharing ? "share" : "move",
      side,
      items,
    }));
  }

  get board(): Board {
    return this.store.boards[this.side];
  }

  get preview(): Results | undefined {
    this.fetch();
    return this.target === undefined ? undefined : this.previews.of(this.target);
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

  /** Ask for the target's preview, and at first for those of the other clusters too. */
  private fetch(mostPrefetched = MOST_CLUSTERS_PREFETCHED): void {
    const { board, previews } = this;
    let wanted = [this.target];
    if (previews.isEmpty) {
      const ids = namedClusters(board).map(({ id }) => id);
      if (ids.length <= mostPrefetched) wanted = [this.target, ...ids, spareId(board)];
    }
    previews.fetch(wanted.filter((id) => id !== undefined && !this.isHome(id)));
  }

  drop(): void {
    if (this.target === undefined) return;
    const isNew = this.target === spareId(this.board);
    const at = this.at && !this.isSharing ? Float32Array.from(this.at) : undefined;
    this.previews.make(this.target, { isNew, at });
  }
}
