"""Read the lessons, and run them as strictly as a classroom would."""

import copy
import re

import nbformat
import pytest

from scripts.refresh_notebooks import LESSONS, execute, for_static_viewers

each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)

# The kernel's own channels belong to ZeroMQ, which does not go through Python's sockets. An attempt
# is printed as well as refused, so that a library cannot hide it by catching the error.
_STRICT_KERNEL = """
def _be_strict():
    import sys, warnings

    def refuse_network(event, arguments):
        if event in ("socket.connect", "socket.sendto", "socket.sendmsg") or event.startswith(
            ("socket.getaddrinfo", "socket.gethostby", "socket.getnameinfo")
        ):
            print("Network use:", event, file=sys.stderr)
            raise OSError("The network is blocked.")

    sys.addaudithook(refuse_network)
    warnings.simplefilter("error")

_be_strict()
"""
# ipykernel itself warns as it shuts down, and would then have to be killed.
_BEFORE_SHUTDOWN = "import warnings; warnings.resetwarnings()"
_DRAWS = re.compile(r"cv\.(explore|challenge|landscape)\(|\.plot[.(]|^ *show\(", re.MULTILINE)
_SOLUTION = re.compile(r"<summary>Solution</summary>.*?```python\n(.*?)```", re.DOTALL)
_CHALLENGE = re.compile(r'(\w+) = cv\.challenge\("(\w+)"\)')


def run_strictly(cells):
    """The cells with their outputs. An error, a warning, stderr or use of the network raises."""
    first, last = map(nbformat.v4.new_code_cell, (_STRICT_KERNEL, _BEFORE_SHUTDOWN))
    notebook = nbformat.v4.new_notebook(cells=[first, *cells, last])
    return for_static_viewers(execute(notebook)).cells[1:-1]


def code(cells):
    return [cell for cell in cells if cell.cell_type == "code"]


def prose(cells):
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def tagged(cells, tag):
    return [cell for cell in cells if tag in cell.metadata.get("tags", ())]


def challenges(cells):
    """The name of each challenge that the cells open, by the variable that holds it."""
    return dict(found for cell in code(cells) for found in _CHALLENGE.findall(cell.source))


def text(cells):
    outputs = [output for cell in code(cells) for output in cell.outputs]
    return "\n".join(each.get("text") or each.data["text/plain"] for each in outputs)


def assert_pictures(cells):
    """Each cell that draws has a picture, but for an explorer inside a box, which cannot."""
    drawing = [c for c in code(cells) if _DRAWS.search(c.source) and "VBox" not in c.source]
    assert drawing
    for cell in drawing:
        assert any("image/png" in output.get("data", {}) for output in cell.outputs), cell.source


def with_solutions(cells):
    """The cells, with the next folded solution run after each exercise and each challenge."""
    solved = []
    for index, cell in enumerate(copy.deepcopy(cells)):
        solved.append(cell)
        if not (tagged([cell], "exercise") or challenges([cell])):
            continue
        solution = _SOLUTION.search(prose(cells[index:]))[1]
        if tagged([cell], "exercise"):
            cell.source += f"\n{solution}"
        for name in challenges([cell]):
            steps = [f"assert not {name}.solved", solution, f"assert {name}.solved", name]
            solved.append(nbformat.v4.new_code_cell("\n".join(steps)))
    return solved
