"""Run a notebook for the site."""

from __future__ import annotations

import copy
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbconvert.filters.ansi import strip_ansi
from nbformat import NotebookNode, v4

from clusterviz.teaching.answers import IGNORE_ANSWERS

_PRELUDE = "__import__('clusterviz.site.kernel').site.kernel.prepare(get_ipython())"


class SiteError(ValueError):
    """The site cannot be built, for a reason that the user can mend."""


def run(notebook: NotebookNode, name: str, folder: Path) -> list[NotebookNode]:
    """Its cells with their outputs. Those tagged `check` test a student's work, so do not run."""
    notebook = copy.deepcopy(notebook)
    notebook.cells.insert(0, v4.new_code_cell(_PRELUDE))
    started: list[int] = []
    # With no other kernel to find, it is this Python, which is sure to have clusterviz.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook,
        km=kernel,
        skip_cells_with_tag="check",
        coalesce_streams=True,
        store_widget_state=False,
        on_cell_start=lambda cell, cell_index: started.append(cell_index),
        resources={"metadata": {"path": str(folder)}},
    )
    # The author's own answers must be neither published nor changed.
    settings = {IGNORE_ANSWERS: "1", "MPLBACKEND": "module://matplotlib_inline.backend_inline"}
    try:
        with TemporaryDirectory() as private:
            if os.name == "posix":  # Socket files open no port to the machine's other users.
                kernel.transport, kernel.ip = "ipc", str(Path(private, "kernel"))
            client.execute(env=os.environ | settings, cleanup_kc=True)
    except (CellExecutionError, DeadKernelError) as error:
        raise SiteError(
            f"Cell {started[-1]} of {name} failed. If it passes only after a student's work, give "
            f"it the tag 'check'.\n\n{strip_ansi(str(error))}"
        ) from None
    return list(notebook.cells[1:])
