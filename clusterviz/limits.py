"""Every limit on work that grows faster than the input. docs/limits.md explains them."""

from __future__ import annotations

from dataclasses import dataclass


class TooLargeError(ValueError):
    """The request is past a limit. The message says what to do instead."""


@dataclass(frozen=True)
class Limit:
    most: int
    unit: str
    instead: str

    def check(self, task: str, amount: float) -> None:
        if amount > self.most:
            raise TooLargeError(
                f"{task} needs {int(amount):,} {self.unit}, and the limit is {self.most:,}. "
                f"{self.instead}"
            )


COUNTED_ITEMS = Limit(2**53, "items", "Check that the counts are numbers of items.")
DENSE_TABLE = Limit(50_000_000, "cells", "Use the sparse matrix `table.counts`.")
LISTED_SINGLETONS = Limit(
    50_000_000,
    "rows and columns for unassigned items",
    "The scores do not need it. To see the table, pass unassigned='cluster'.",
)
COVER_TABLE = Limit(
    50_000_000, "cells", "Leave out the smallest clusters, or compare a sample of the items."
)
TREE_ITEMS = Limit(
    50_000,
    "items",
    "Cut the tree with scipy.cluster.hierarchy.fcluster and compare the labels, "
    "or compare a sample of the items with align='inner'.",
)
WALK_UNKNOWNS = Limit(
    10_000, "unknowns in one linear system", "Use 'onmi' or 'omega', or a sample of the items."
)
WALK_STEPS = Limit(100_000_000_000, "steps", "Use 'onmi', or a sample of the items.")
OMEGA_STEPS = Limit(50_000_000_000, "steps", "Use 'onmi', or a sample of the items.")
MATCHED_CELLS = Limit(
    2_000_000, "cells with no clear best partner", "Use 'purity' or 'element', which are linear."
)
MATCHED_CLUSTERS = Limit(
    50_000, "clusters in one assignment problem", "Use 'purity' or 'element', which are linear."
)
EXACT_COUNT_STEPS = Limit(400_000, "or more steps", "Use the default, count='estimate'.")
EXPECTED_MI_TERMS = Limit(
    2_000_000_000, "terms", "Use 'ari', which is also corrected for chance, or 'nmi'."
)
CHANCE_ITEMS = Limit(
    20_000_000,
    "items",
    "With model='perm', 'rand', 'ari', 'mi', 'nmi', 'ami' and 'vi' are exact at any size.",
)
CHANCE_DRAWS = Limit(
    10_000_000_000,
    "random labels",
    "Pass fewer samples: with many items, chance scores hardly vary.",
)
_EXPLORE_LESS = "Explore a sample, and use compare() for the scores of the whole."
EXPLORED_ITEMS = Limit(2_000_000, "items", _EXPLORE_LESS)
EXPLORED_CLUSTERS = Limit(20_000, "clusters on one side", _EXPLORE_LESS)
