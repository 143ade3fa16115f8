import { countByCluster } from "../shared/holders";
import { memo } from "../shared/memo";
import { type Board, membersOf, type Point } from "./board";
import { type Edit, type Results, type Side, UNASSIGNED } from "./protocol";
import type { Store } from "./store";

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
  private readonly previewed = memo<Results | undefined>();

  constructor(
    private readonly store: Store,
    readonly side: Side,
    grabbed: Int32Array | number,
  ) {
    const isCluster = typeof grabbed === "number";
    const items = isCluster ? membersOf(this.board, grabbed) : grabbed;
    const source = isCluster && grabbed !== UNASSIGNED ? grabbed : undefined;
    [this.items, this.source] = [items, source];
  }

  get board(): Board {
    return this.store.boards[this.side];
  }

  get preview(): Results | undefined {
    const { store, target, isSharing } = this;
    return this.previewed([store.sections.frame.revision, target, isSharing], () =>
      target === undefined ? undefined : store.preview(this.dropOn(target)),
    );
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
    const isNew = cluster === board.spare;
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

  private dropOn(cluster: number): Edit {
    const { side, items, source } = this;
    const isNew = cluster === this.board.spare;
    if (this.isSharing) return { op: "share", side, items, cluster, isNew };
    if (source !== undefined) return { op: "merge", side, source, cluster };
    return { op: "move", side, items, cluster, isNew, at: this.at && Float32Array.from(this.at) };
  }

  drop(): void {
    if (this.target !== undefined) this.store.edit(this.dropOn(this.target));
  }
}
