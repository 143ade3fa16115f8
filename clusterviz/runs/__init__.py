"""Many clusterings of the same items: a sweep over a parameter, or repeated runs."""

from clusterviz.runs.score_table import ScoreTable, compare_many
from clusterviz.runs.stability import agreement, consistency

__all__ = ["ScoreTable", "agreement", "compare_many", "consistency"]
