"""Read back what a figure shows."""

import numpy as np
from matplotlib.text import Text

import clusterviz as cv


def compared(name):
    return cv.compare(cv.scenarios[name].reference, cv.scenarios[name].predicted)


def texts(artist):
    """Every string on show, after a real draw."""
    artist.figure.canvas.draw()
    found = (text.get_text() for text in artist.findobj(Text) if text.get_visible())
    return [text.replace(r"\$", "$") for text in found if text]


def colours_at(ax, xy):
    """The rendered colour at each point in data coordinates, as #RRGGBB."""
    ax.figure.canvas.draw()
    pixels = np.asarray(ax.figure.canvas.buffer_rgba())[::-1]
    columns, rows = ax.transData.transform(xy).astype(int).T
    return [f"#{bytes(pixel[:3]).hex().upper()}" for pixel in pixels[rows, columns]]
