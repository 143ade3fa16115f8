"""The picture that stands in for an explorer where there is no kernel."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from io import BytesIO
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from clusterviz.comparison import Comparison
from clusterviz.measures import MeasureLike
from clusterviz.plot.sheet import compose

_DPI = 100


def overview_png(
    comparison: Comparison, *, measures: Iterable[MeasureLike], points: Any = None, caption: str
) -> bytes:
    """`overview` as a small PNG, drawn without pyplot."""

    def make_figure(width: float, height: float) -> Figure:
        figure = Figure((width, height), dpi=_DPI)
        figure.set_layout_engine("none")
        return figure

    # A measure's warnings belong to the explorer's own scoring, not to its picture.
    with warnings.catch_warnings(action="ignore"):
        canvas = FigureCanvasAgg(compose(make_figure, comparison, measures, points, caption))
        pixels, size = canvas.print_to_buffer()  # type: ignore[no-untyped-call]
    file = BytesIO()
    # A palette cuts the file to a third, and notebooks hold one picture for each explorer.
    picture = Image.frombuffer("RGBA", size, pixels, "raw", "RGBA", 0, 1).convert("RGB")
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(file, "png")
    return file.getvalue()
