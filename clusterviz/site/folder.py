"""The folder that a site is written to, in which only the site's own files are ever replaced."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from clusterviz._core.files import write_whole
from clusterviz.site.running import SiteError

_RECORD = ".clusterviz-site"


def check_free(folder: Path, names: Iterable[str]) -> None:
    built = _built(folder)
    for name in names:
        if name not in built and os.path.lexists(folder / name):
            raise SiteError(
                f"The site would replace {folder / name}, which it did not write. "
                "Move that file, or name another folder."
            )


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """What an earlier build wrote and this one lacks is removed, as it may hold solutions."""
    check_free(folder, files)
    stale = _built(folder) - files.keys()
    # Recorded first, so that a build that is cut short can be run again.
    _record(folder, [*files, *stale])
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        write_whole(folder / name, content)
    for name in stale:
        if (folder / name).resolve().is_relative_to(folder.resolve()):
            (folder / name).unlink(missing_ok=True)
    _record(folder, files)


def _built(folder: Path) -> set[str]:
    record = folder / _RECORD
    return set(record.read_text(encoding="utf-8").splitlines() if record.exists() else ())


def _record(folder: Path, names: Iterable[str]) -> None:
    write_whole(folder / _RECORD, "\n".join(sorted(names)).encode())
