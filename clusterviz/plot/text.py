"""Names and numbers as text that matplotlib draws literally."""

from __future__ import annotations

import math

from matplotlib import rcParams
from matplotlib.font_manager import FontProperties, findfont, get_font

from clusterviz.display import format_score
from clusterviz.measures import MEASURES


def literal(name: object, width: int = 24) -> str:
    r"""Shorten a name to ``width`` characters, and keep matplotlib from reading anything into it.

    A character that no configured font has is spelled as its code point, so names stay distinct.

    >>> literal("$x$"), literal("🚀"), literal("a" * 200 + "_7", width=9)
    ('\\$x\\$', 'U+1F680', 'aaaaa…a_7')
    """
    text = "".join(" " if character.isspace() else character for character in str(name))
    if not (text.isascii() and text.isprintable()):
        fonts = [get_font(findfont(FontProperties(family=[f]))) for f in rcParams["font.family"]]
        text = "".join(
            character
            if character.isprintable() and any(f.get_char_index(ord(character)) for f in fonts)
            else f"U+{ord(character):04X}"
            for character in text
        )
    if len(text) > width:
        tail = width // 3
        text = f"{text[: width - tail - 1]}…{text[len(text) - tail :]}"
    return text.replace("$", r"\$")


def score_text(value: float) -> str:
    """
    >>> [score_text(value) for value in (0.48112, -0.25, float("nan"), 123456.7)]
    ['0.481', '−0.250', 'undefined', '1.2e+05']
    """
    return (f"{value:.1e}" if 1e4 <= abs(value) < math.inf else format_score(value)).replace(
        "-", "−"
    )


def count_text(count: int) -> str:
    """
    >>> count_text(4_999_900_000), count_text(3 * 10**18)
    ('4,999,900,000', '3.000e+18')
    """
    return f"{count:,}" if count < 10**12 else f"{count:.3e}"


def measure_label(key: str) -> str:
    """The short name for people of a built-in measure, or else the key itself."""
    return MEASURES[key].label if key in MEASURES else literal(key, 28)
