"""A Markdown cell as HTML that needs no script and no network."""

from __future__ import annotations

import re
from collections.abc import Mapping
from html import escape
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup
from latex2mathml.converter import convert
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode

# A paragraph that opens with one of these words in bold is set apart.
_CALLOUTS = ("Predict.", "Exercise.", "Challenge.")


class _Renderer(IPythonRenderer):
    """Writes MathML, which browsers draw by themselves, where nbconvert would load MathJax."""

    def inline_html(self, html: str) -> str:
        """To embed pictures nbconvert parses each piece alone, which closes its tags too soon."""
        return super().inline_html(html) if html.lower().startswith("<img") else html

    def block_html(self, html: str) -> str:
        return super().block_html(html) if "<img" in html.lower() else f"{html}\n"

    def inline_math(self, body: str) -> str:
        return _mathml(body, "inline")

    def block_math(self, body: str) -> str:
        return f'<span class="formula" tabindex="0">{_mathml(body, "block")}</span>'

    def latex_environment(self, name: str, body: str) -> str:
        is_plain = name.startswith("equation")
        return self.block_math(body if is_plain else f"\\begin{{{name}}}{body}\\end{{{name}}}")


def _mathml(latex: str, display: str) -> str:
    try:
        # Letter by letter, TP would be spaced as a product.
        return re.sub(
            r"<mi>([TF])</mi><mi>([PN])</mi>", r"<mi>\1\2</mi>", convert(latex, display=display)
        )
    except Exception:  # Its errors share no base class. Jupyter, too, shows bad LaTeX as typed.
        return f"<code>{escape(latex)}</code>"


def prose(cell: NotebookNode, folder: Path, pages: Mapping[str, str]) -> BeautifulSoup:
    """`pages` gives the address of each notebook's page, by the notebook's file name."""
    renderer = _Renderer(
        escape=False,
        embed_images=True,
        exclude_anchor_links=True,
        path=str(folder),
        attachments=cell.get("attachments"),
    )
    html = BeautifulSoup(MarkdownWithMath(renderer).render(cell.source), "html.parser")
    for words in html.select(".notebook-only"):
        words.extract()
    for link in html.select("a[href]"):
        address = urlsplit(str(link["href"]))
        if not address.netloc and (page := pages.get(Path(unquote(address.path)).name)):
            link["href"] = address._replace(path=page).geturl()
    for heading in html.select("h2, h3, h4"):
        # As Jupyter names them, so that a notebook's links to its sections still work.
        heading["id"] = re.sub(r"\s", "-", heading.get_text())
    for paragraph in html.select("p"):
        lead = paragraph.strong
        if lead and lead is paragraph.contents[0] and lead.get_text() in _CALLOUTS:
            lead.string = lead.get_text().removesuffix(".")
            paragraph["class"] = f"callout {lead.get_text().lower()}"
    for table in html.select("table"):
        table.wrap(html.new_tag("div", attrs={"class": "table", "tabindex": "0"}))
    return html
