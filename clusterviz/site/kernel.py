"""Runs in a notebook's kernel, before its first cell, to make the outputs fit for a page."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ipywidgets import Widget

from clusterviz.widget import Challenge, Explorer
from clusterviz.widget.adapter import sections_of

WIDGET = "application/vnd.clusterviz.page+json"


def prepare(shell: Any) -> None:
    shell.run_line_magic("config", "InlineBackend.figure_formats = ['retina']")
    shell.display_formatter.mimebundle_formatter.for_type(Widget, _describe)


def _describe(widget: Widget) -> dict[str, Any]:
    """Its explorers as they are when shown, whatever later cells do to them."""
    explorers = [
        {
            "data": sections_of(each),
            "is_unnamed": isinstance(each, Challenge) and each.name is None,
            "challenge": each.name if isinstance(each, Challenge) else None,
        }
        for each in _explorers(widget)
    ]
    return {WIDGET: {"explorers": explorers, "has_controls": not isinstance(widget, Explorer)}}


def _explorers(widget: Widget) -> Iterator[Explorer]:
    if isinstance(widget, Explorer):
        yield widget
    for child in getattr(widget, "children", ()):
        yield from _explorers(child)
