"""A notebook that has been run, arranged as the parts of a page."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

from bs4 import BeautifulSoup
from nbformat import NotebookNode, v4

from clusterviz.site.outputs import Output, outputs_of
from clusterviz.site.prose import prose


@dataclass
class Cell:
    tags: list[str]
    html: str = ""
    code: str = ""
    outputs: list[Output] = field(default_factory=list)
    heading: str = ""  # of the section that it is in


@dataclass
class Fold:
    """Cells that stay out of sight until the reader asks."""

    tag: str  # reveal or solution
    summary: str
    cells: list[Cell]


class Lesson:
    """The title is the first heading. "**25 minutes.**" may open the paragraph below it."""

    def __init__(self, path: Path, cells: list[NotebookNode], pages: Mapping[str, str]) -> None:
        self.name, self.url = path.stem, pages[path.name]
        self.notebook_url = f"notebooks/{quote(path.name)}"
        self.title = self.number = self.minutes = self.opening = ""
        self.sections: dict[str, str] = {}
        self.parts: list[Cell | Fold] = []
        self._folder, self._pages, self._heading = path.parent, pages, ""
        for cell in cells:
            tags = cell.metadata.get("tags", [])
            if cell.cell_type == "markdown":
                self._add_prose(prose(cell, self._folder, pages), tags)
            elif cell.cell_type == "code" and cell.source.strip() and "check" not in tags:
                outputs = [] if "exercise" in tags else list(map(self._drawn, outputs_of(cell)))
                self._add(Cell(tags, code=cell.source, outputs=outputs, heading=self._heading))
        self.title = self.title or self.name

    def shown(self, kind: str) -> Iterator[Any]:
        """The value of each output of this kind."""
        for part in self.parts:
            for cell in part.cells if isinstance(part, Fold) else [part]:
                yield from (output.value for output in cell.outputs if output.kind == kind)

    @property
    def explorers(self) -> list[dict[str, Any]]:
        return [each for widget in self.shown("widget") for each in widget["explorers"]]

    @property
    def challenges(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (each["challenge"] for each in self.explorers))))

    def _drawn(self, output: Output) -> Output:
        if output.kind != "markdown":
            return output
        html = prose(v4.new_markdown_cell(output.value), self._folder, self._pages)
        return Output("html", str(html))

    def _add_prose(self, html: BeautifulSoup, tags: list[str]) -> None:
        if not self.title:
            self._take_title(html)
        summary = ""
        if {"reveal", "solution"} & set(tags):
            # The page folds the cell itself, together with any outputs that belong to it.
            if (details := html.details) and details.summary:
                summary = details.summary.extract().get_text()
                details.unwrap()
        else:
            for heading in html.select("h2"):
                self._heading = self.sections[str(heading["id"])] = heading.get_text()
        self._add(Cell(tags, html=str(html), heading=self._heading), summary)

    def _take_title(self, html: BeautifulSoup) -> None:
        if not html.h1:
            return
        self.title = html.h1.extract().get_text()
        if numbered := re.fullmatch(r"(\d+)\. (.+)", self.title):
            self.number, self.title = numbered.groups()
        if html.p:
            lead = html.p.strong
            if lead and (time := re.fullmatch(r"(\d+) minutes\.", lead.get_text())):
                self.minutes = time[1]
                lead.extract()
            self.opening = " ".join(html.p.get_text().split())

    def _add(self, cell: Cell, summary: str = "") -> None:
        tag = next((tag for tag in ("solution", "reveal") if tag in cell.tags), None)
        last = self.parts[-1] if self.parts else None
        if tag is None:
            self.parts.append(cell)
        elif tag == "reveal" and any(output.kind == "widget" for output in cell.outputs):
            # On its own, so that the reader can try it before the explanation.
            self.parts.append(Fold(tag, "Made your prediction? Open the explorer.", [cell]))
        elif isinstance(last, Fold) and last.tag == tag and not last.summary:
            last.cells.append(cell)
            last.summary = summary
        else:
            self.parts.append(Fold(tag, summary, [cell]))
