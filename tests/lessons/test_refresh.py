import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from scripts.refresh_notebooks import execute, for_static_viewers

SOURCES = [
    "import clusterviz as cv\ncv.explore()",
    "import ipywidgets\nipywidgets.IntSlider()",
    r"print('a', flush=True); print('\r50%', end='', flush=True); print('\r100%'); print('b')",
    r"import sys; print('\r50%\r100%', file=sys.stderr)"
    "; cv.plot.flow(cv.compare([0, 0, 1], [0, 1, 1]));",
]


def test_a_refresh_keeps_the_pictures_and_repeats_exactly():
    first = for_static_viewers(execute(new_notebook(cells=list(map(new_code_cell, SOURCES)))))
    (explorer,), (slider,), (printed,), (figure,) = (cell.outputs for cell in first.cells)
    assert set(explorer.data) == set(figure.data) == {"image/png", "text/plain"}
    assert slider.data == {"text/plain": "Run the notebook to use these controls."}
    assert printed.text == "a\nb\n"
    assert nbformat.writes(for_static_viewers(execute(first))) == nbformat.writes(first)
