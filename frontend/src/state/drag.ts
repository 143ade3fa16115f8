import { countByCluster } from "../shared/holders";
import { type Board, membersOf, namedClusters, type Point, spareId } from "./board";
import { Previews } from "./previews";
import { type Results, type Side, UNASSIGNED } from "./protocol";
import type { Store } from "./store";

const MOST_CLUSTERS_PREFETCHED = 30;

/** Items that have been picked up, and the scores that each place to drop them would give. */
export class Drag {
  readonly items: Int32Array;
  /** The cluster that was picked up by its name, if one was. Dropping it is a merge. */
  readonly source: number | undefined;
  /** The clusters under the items, nearest first. There are several where clusters overlap. */
  over: number[] = [];
  /** Where the pointer is on the board. The keyboard leaves it unset. */
  at: Point | undefined;
  /** Whether the items would join the target and stay in their other clusters. */
  isSharing = false;
  private readonly previews: Previews;

  constructor(
    private readonly store: Store,
    readonly side: Side,
    grabbed: Int32Array | number,
  ) {
    const isCluster = typeof grabbed === "number";
    const items = isCluster ? membersOf(this.board, grabbed) : grabbed;
    const source = isCluster && grabbed !== UNASSIGNED ? grabbed : undefined;
    [this.items, this.source] = [items, source];
    this.previews = new Previews(store, "cluster", () => {
      if (this.isSharing) return { op: "share", side, items };
      return source === undefined ? { op: "move", side, items } : { op: "merge", side, source };
    });
  }

  get board(): Board {
    return this.store.boards[this.side];
  }

  get preview(): Results | undefined {
    this.fetch();
    return this.target === undefined ? undefined : this.previews.of(this.target);
  }

  /** The cluster that would take the items, or undefined where a drop changes nothing. */
  get target(): number | undefined {
    const { over, source } = this;
    if (source !== undefined && over.includes(source)) return undefined;
    // Where several clusters meet, those that hold the items already are no destination.
    const open = over.length > 1 ? over.filter((id) => !this.isHeldBy(id)) : over;
    return open.find((id) => !this.isHome(id));
  }

  /** Whether a drop here would leave the clustering as it is. */
  isHome(cluster: number): boolean {
    const { board, items, source, isSharing } = this;
    if (isSharing) return this.isHeldBy(cluster);
    const isNew = cluster === spareId(board);
    if (source !== undefined) return cluster === source || isNew;
    const [home, ...others] = countByCluster(board, items).keys();
    if (others.length) return false;
    const isWholeCluster = home !== UNASSIGNED && board.clusters.get(home)?.size === items.length;
    return cluster === home || (isWholeCluster && isNew);
  }

  aim(over: (number | undefined)[], at?: Point): void {
    this.over = over.filter((id) => id !== undefined);
    this.at = at;
  }

  private isHeldBy(cluster: number): boolean {
    return countByCluster(this.board, this.items).get(cluster) === this.items.length;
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
