"""Connect an engine to anywidget: traits for Python, and sections and messages for browsers."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from threading import RLock
from typing import Any, Generic, TypeVar

import anywidget
import traitlets

from clusterviz.engine.engine import Engine
from clusterviz.engine.wire import Json

T = TypeVar("T")

_STATIC = files("clusterviz.widget") / "static"


class EngineTrait(traitlets.TraitType[T, Any], Generic[T]):
    """A trait whose value lives in the widget's engine, so it can never be out of step."""

    def __init__(
        self,
        read: Callable[[Any], T],
        write: Callable[[Any, Any], None] | None = None,
        *,
        same: Callable[[Any, Any], bool] = operator.eq,
        help: str,
    ) -> None:
        super().__init__(read_only=write is None, help=help)
        self.read, self.write, self.same = read, write, same

    def get(self, obj: Any, cls: type[Any] | None = None) -> T:
        return self.read(obj._engine)

    def set(self, obj: Any, value: Any) -> None:
        if self.write is not None and value is not self.get(obj):
            with obj._changing():
                self.write(obj._engine, value)


def _section() -> Any:
    return traitlets.Any().tag(sync=True)


class Adapter(anywidget.AnyWidget):
    # As text: given paths, anywidget watches the files and never frees a closed widget.
    _esm = (_STATIC / "explorer.js").read_text(encoding="utf-8")
    _css = (_STATIC / "explorer.css").read_text(encoding="utf-8")

    _cv_items = _section()
    _cv_names = _section()
    _cv_catalogue = _section()
    _cv_curves = _section()
    _cv_selection = _section()
    _cv_reference = _section()
    _cv_predicted = _section()
    _cv_landscape = _section()
    _cv_frame = _section()

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        # A kernel with subshells may handle the browser's messages on another thread.
        self._lock = RLock()
        self._is_changing = False
        self._engine_traits = {
            name: t for name, t in self.traits().items() if isinstance(t, EngineTrait)
        }
        super().__init__(**self._sections())
        self._own_layout = self.layout
        self.on_msg(self._receive)

    def _sections(self) -> Json:
        return {f"_cv_{name}": section for name, section in self._engine.changes().items()}

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Afterwards, tell the browser and then the observers, once, about all that changed."""
        with self._lock:
            if self._is_changing:
                yield
                return
            before = {name: trait.get(self) for name, trait in self._engine_traits.items()}
            self._is_changing = True
            try:
                yield
            finally:
                self._is_changing = False
            with self.hold_sync():
                for name, section in self._sections().items():
                    setattr(self, name, section)
            after = {name: trait.get(self) for name, trait in self._engine_traits.items()}
            for name, trait in self._engine_traits.items():
                # An observer may have made a further change, and that one has been announced.
                is_current = trait.same(after[name], trait.get(self))
                if is_current and not trait.same(before[name], after[name]):
                    self._notify_trait(name, before[name], after[name])

    def _receive(self, _widget: object, content: Any, buffers: list[Any]) -> None:
        if (message := self._engine.read(content, buffers)) is None:
            return
        if message.is_question:
            with self._lock:
                reply = self._engine.reply(message)
                self.send({"json": reply["json"]}, reply["buffers"])
        else:
            with self._changing():
                self._engine.apply(message)

    def set_state(self, sync_data: Json) -> None:
        """The browser changes an explorer through checked edits only."""

    def close(self) -> None:
        # ipywidgets keeps a widget's layout registered until it is closed too.
        if self.comm is not None:
            self._own_layout.close()
        super().close()
