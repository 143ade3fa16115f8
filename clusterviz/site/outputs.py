"""What a code cell showed, in the forms that templates/cells.html draws."""

from __future__ import annotations

from base64 import b64decode
from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO
from typing import Any

from nbconvert.filters.ansi import strip_ansi
from nbformat import NotebookNode
from PIL import Image

from clusterviz.site.kernel import WIDGET

_PICTURES = {"image/png": "png", "image/jpeg": "jpg"}


@dataclass(frozen=True)
class Picture:
    content: bytes
    suffix: str
    size: tuple[int, int] | None = None

    @property
    def path(self) -> str:
        return f"figures/{sha256(self.content).hexdigest()[:16]}.{self.suffix}"


@dataclass(frozen=True)
class Output:
    kind: str  # widget, picture, html, markdown or text
    value: Any


def outputs_of(cell: NotebookNode) -> list[Output]:
    return [shown for output in cell.outputs if (shown := _richest(output))]


def _richest(output: NotebookNode) -> Output | None:
    if output.output_type == "stream":
        # stderr holds progress bars, and warnings that name the author's own folders.
        return _text(output.text) if output.name == "stdout" else None
    if output.output_type == "error":
        return _text(f"{output.ename}: {output.evalue}")
    data = output.data
    if WIDGET in data:
        return Output("widget", data[WIDGET])
    if "image/svg+xml" in data:
        return Output("picture", Picture(data["image/svg+xml"].encode(), "svg"))
    for kind, suffix in _PICTURES.items():
        if kind in data:
            content, shown = b64decode(data[kind]), output.metadata.get(kind, {})
            width, height = Image.open(BytesIO(content)).size
            scale = shown.get("width", width) / width
            size = round(width * scale), round(height * scale)
            return Output("picture", Picture(content, suffix, size))
    if "text/html" in data:
        return Output("html", data["text/html"])
    if markdown := data.get("text/markdown") or data.get("text/latex"):
        return Output("markdown", markdown)
    return _text(data.get("text/plain", ""))


def _text(text: str) -> Output | None:
    # A progress bar rewrites its line, and is of no interest once it has finished.
    lines = [line for line in strip_ansi(text).split("\n") if not line.startswith("\r")]
    return Output("text", "\n".join(lines).rstrip()) if any(lines) else None
