"""Every lesson runs, both as a student receives it and with its solutions typed in."""

import re
import socket
import time

import pytest
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell

from scripts.refresh_notebooks import SECONDS_ALLOWED, read
from tests.lessons.course import (
    assert_pictures,
    each_lesson,
    prose,
    run_strictly,
    tagged,
    text,
    with_solutions,
)


def verdicts(cells):
    lines = text(tagged(cells, "check")).splitlines()
    return [line.partition(":")[0] for line in lines if line]


@each_lesson
def test_runs_with_its_exercises_unsolved(path):
    started = time.monotonic()
    cells = run_strictly(read(path).cells)
    assert time.monotonic() - started < SECONDS_ALLOWED
    assert_pictures(cells)
    assert len(verdicts(cells)) >= len(tagged(cells, "exercise"))
    assert set(verdicts(cells)) <= {"Not yet"}


@each_lesson
def test_the_solutions_pass_and_the_prose_quotes_what_the_cells_show(path):
    cells = run_strictly(with_solutions(read(path).cells))
    assert len(verdicts(cells)) >= len(tagged(cells, "exercise"))
    assert set(verdicts(cells)) <= {"Correct"}

    score = r"(?<![\d.])\d\.\d{3}(?!\d)"
    assert set(re.findall(score, prose(cells))) <= set(re.findall(score, text(cells)))


def test_a_warning_fails_a_lesson():
    with pytest.raises(CellExecutionError, match="DeprecationWarning"):
        run_strictly([new_code_cell("import warnings; warnings.warn('old', DeprecationWarning)")])


def test_a_connection_fails_a_lesson_even_if_the_error_is_caught():
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempt = (
            "import contextlib, socket\n"
            "with contextlib.suppress(OSError), socket.socket() as client:\n"
            f"    client.connect({server.getsockname()})"
        )
        with pytest.raises(RuntimeError, match=r"Network use: socket\.connect"):
            run_strictly([new_code_cell(attempt)])
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
