"""Judge a class's answers files, and show the verdicts as a table."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from clusterviz._core.display import Grid
from clusterviz._core.wording import counted, shorten, some
from clusterviz.teaching.answers import AnswersError, read_answers

if TYPE_CHECKING:
    import pandas as pd

# From a challenge's entry in an answers file to whether it meets the goal.
Judge: TypeAlias = Callable[[Any], bool]
FilePath: TypeAlias = str | os.PathLike[str]

_OWN_COLUMNS = ("total", "problem")
_SIGNS = {True: "✓", False: "✗", None: "–"}


@dataclass(frozen=True, eq=False, repr=False)
class Marks:
    """The result of `mark`.

    Attributes
    ----------
    files : tuple of str
        The answers files, each by its path from the folder that holds them all.
    solved : dict
        For each challenge, a verdict for each file: True, False, or None with no answer to judge.
    problems : tuple of str
        For each file, why it or one of its answers could not be judged, or else ``""``.
    notes : tuple of str
        What in the folder was passed over.

    Examples
    --------
    >>> import clusterviz as cv
    >>> cv.mark("fool_fmi", ["absent.json"]).solved
    {'fool_fmi': (None,)}
    """

    files: tuple[str, ...]
    solved: dict[str, tuple[bool | None, ...]]
    problems: tuple[str, ...]
    notes: tuple[str, ...] = ()

    def to_pandas(self) -> pd.DataFrame:
        """Convert to a DataFrame.

        Returns
        -------
        pandas.DataFrame
            A row for each file. Each challenge's column is True where it is solved, ``total``
            counts those, and ``problem`` is the reason if something could not be judged.

        Examples
        --------
        >>> import clusterviz as cv
        >>> cv.mark("fool_fmi", ["absent.json"]).to_pandas().loc["absent.json"].to_dict()
        {'fool_fmi': False, 'total': 0, 'problem': 'It does not exist.'}
        """
        import pandas as pd

        verdicts = {name: list(map(bool, column)) for name, column in self.solved.items()}
        columns = {**verdicts, "total": self._totals(), "problem": self.problems}
        return pd.DataFrame(columns, index=pd.Index(self.files, name="file"))

    def _totals(self) -> list[int]:
        return [row.count(True) for row in zip(*self.solved.values(), strict=True)]

    def _grid(self) -> Grid:
        header = ["file", *self.solved, *_OWN_COLUMNS]
        rows = [
            [file, *(_SIGNS[each[i]] for each in self.solved.values()), str(total), problem]
            for i, (file, total, problem) in enumerate(
                zip(self.files, self._totals(), self.problems, strict=True)
            )
        ]
        title = f"Marks for {counted(len(rows), 'file')} (✓ solved, ✗ not solved, – no answer)"
        return Grid(title, header, rows, self.notes, prose=[0, len(header) - 1])

    def __repr__(self) -> str:
        return self._grid().text()

    def _repr_html_(self) -> str:
        return self._grid().html()


def mark_files(judges: Mapping[str, Judge], submissions: FilePath | Iterable[FilePath]) -> Marks:
    for name in _OWN_COLUMNS:
        if name in judges:
            raise ValueError(f"The table has its own column {name!r}. Rename that challenge.")
    files, notes = _find(submissions)
    verdicts, problems = zip(*(_mark_file(judges, path) for path in files.values()), strict=True)
    solved = {name: tuple(row.get(name) for row in verdicts) for name in judges}
    return Marks(tuple(files), solved, problems, notes)


def _mark_file(judges: Mapping[str, Judge], path: Path) -> tuple[dict[str, bool], str]:
    try:
        entries = read_answers(path)
    except AnswersError as error:
        return {}, f"{str(error)[0].upper()}{str(error)[1:]}."
    if not entries.keys() & judges.keys():
        others = f", only {some(entries, len(entries))}" if entries else ""
        return {}, f"It answers none of these challenges{others}."
    verdicts, problems = {}, []
    for name in filter(entries.__contains__, judges):
        try:
            verdicts[name] = judges[name](entries[name])
        except AnswersError as error:
            problems.append(f"{name}: {error}.")
        except Exception as error:  # A teacher's function may raise anything.
            problems.append(f"{name}: {type(error).__name__}: {shorten(str(error), 200)}")
    return verdicts, " ".join(problems)


def _find(submissions: FilePath | Iterable[FilePath]) -> tuple[dict[str, Path], tuple[str, ...]]:
    """The files by the names of their rows, and a note on any that are passed over."""
    if isinstance(submissions, str | os.PathLike):
        path = Path(submissions).expanduser()
        if path.is_dir():
            return _in_folder(path)
        if not path.exists():
            raise FileNotFoundError(f"There is no folder or file {str(path.absolute())!r}.")
        submissions = [path]
    paths = [Path(os.path.abspath(Path(each).expanduser())) for each in submissions]
    if not paths:
        raise ValueError("submissions is empty. Give a folder, or a list of answers files.")
    folder = os.path.commonpath([path.parent for path in paths])
    return {path.relative_to(folder).as_posix(): path for path in paths}, ()


def _in_folder(folder: Path) -> tuple[dict[str, Path], tuple[str, ...]]:
    found = {
        path.relative_to(folder).as_posix(): path
        for path in sorted(folder.rglob("*"))
        if not path.is_dir() and not any(p.startswith(".") for p in path.relative_to(folder).parts)
    }
    files = {name: path for name, path in found.items() if path.suffix.lower() == ".json"}
    if not files:
        raise ValueError(f"There is no .json file in {str(folder)!r}, or in a folder below it.")
    others = [name for name in found if name not in files]
    note = f"Passed over, as only .json files are marked: {some(others, len(others))}."
    return files, (note,) if others else ()
