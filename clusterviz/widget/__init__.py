"""The Jupyter widgets. Use them through ``clusterviz.explore`` and its kin."""

from clusterviz.widget.challenges import Challenge, challenge, mark
from clusterviz.widget.explorer import Explorer, explore
from clusterviz.widget.landscapes import landscape

__all__ = ["Challenge", "Explorer", "challenge", "explore", "landscape", "mark"]
