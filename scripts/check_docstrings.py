"""Check that `help()` on each public function, class and method says how to use it."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Iterator

from numpydoc.docscrape import NumpyDocString

import clusterviz as cv


def public_objects() -> Iterator[tuple[str, object]]:
    """What the package exports, and the methods of its classes and of those that it returns."""
    exported = {name: getattr(cv, name) for name in cv.__all__}
    for prefix in ("plot", "experiments"):
        module = exported[prefix]
        exported |= {f"{prefix}.{name}": getattr(module, name) for name in module.__all__}
    waiting, seen = list(exported.items()), set()
    while waiting:
        name, value = waiting.pop(0)
        if not (inspect.isfunction(value) or inspect.isclass(value)) or value in seen:
            continue
        seen.add(value)
        if inspect.isclass(value):
            waiting += [(f"{name}.{m}", getattr(value, m)) for m in vars(value) if m[0] != "_"]
        else:
            returned = str(value.__annotations__.get("return"))
            kind = value.__globals__.get(returned)
            if getattr(kind, "__module__", "").startswith("clusterviz."):
                waiting.append((returned, kind))
        if inspect.isfunction(value) or name in exported:
            yield name, value


def faults(value: object) -> Iterator[str]:
    doc = NumpyDocString(inspect.getdoc(value) or "")
    if not any(doc["Summary"]):
        yield "no summary"
    if ">>>" not in "".join(doc["Examples"]):
        yield "no example"
    if inspect.isclass(value) and not issubclass(value, cv.Explorer):
        return  # Functions make these, so they have no parameters to describe.
    signature = inspect.signature(value)
    taken = [name for name in signature.parameters if name != "self"]
    entries = [(entry.name.split(","), entry.desc) for entry in doc["Parameters"]]
    listed = [name.strip(" *") for names, text in entries if any(text) for name in names]
    if sorted(listed) != sorted(taken):
        yield f"Parameters describes {listed}, but it takes {taken}"
    if inspect.isfunction(value) and signature.return_annotation != "None" and not doc["Returns"]:
        yield "no Returns"


if __name__ == "__main__":
    found = [f"{name}: {fault}" for name, value in public_objects() for fault in faults(value)]
    sys.exit("\n".join(found) or 0)
