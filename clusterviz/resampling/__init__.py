"""How far a score, or the gap between two, could move on other items and other runs."""

from clusterviz.resampling.intervals import Difference, Interval, difference, interval

__all__ = ["Difference", "Interval", "difference", "interval"]
