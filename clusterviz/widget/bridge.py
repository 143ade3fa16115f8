"""The widget plumbing under an explorer: it publishes a session and takes the browser's edits."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from threading import RLock
from typing import Any, Generic, TypeVar

import anywidget
import traitlets

from clusterviz.widget.feed import Feed
from clusterviz.widget.messages import MalformedError, Message, apply_edit
from clusterviz.widget.questions import answer
from clusterviz.widget.session import Session
from clusterviz.widget.wire import Json, pack, unpack

T = TypeVar("T")

_STATIC = files("clusterviz.widget") / "static"
_MOST_BROWSERS = 32


class Live(traitlets.TraitType[T, Any], Generic[T]):
    """A trait whose value lives in the widget's session, so it can never be out of step."""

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

    def get(self, obj: traitlets.HasTraits, cls: type[Any] | None = None) -> T:
        return self.read(obj)

    def set(self, obj: Any, value: Any) -> None:
        if self.write is not None and value is not self.read(obj):
            with obj._changing():
                self.write(obj, value)


def _section() -> Any:
    return traitlets.Any().tag(sync=True)


class Bridge(anywidget.AnyWidget):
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

    def __init__(self, session: Session, panels: Json) -> None:
        self._session = session
        self._feed = Feed(session, panels)
        # A kernel with subshells may handle the browser's messages on another thread.
        self._lock = RLock()
        self._is_changing = False
        self._acks: dict[str, int] = {}
        self._notice: str | None = None
        self._live = {name: t for name, t in self.traits().items() if isinstance(t, Live)}
        super().__init__(**self._sections())
        self._own_layout = self.layout
        self.on_msg(self._receive)

    def _sections(self) -> Json:
        changes = self._feed.changes({"acks": self._acks, "notice": self._notice, **self._extras()})
        return {f"_cv_{name}": section for name, section in changes.items()}

    def _extras(self) -> Json:
        """What a subclass adds to each frame."""
        return {}

    def _apply(self, edit: Message) -> None:
        apply_edit(edit)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Afterwards, tell the browser and then the observers, once, about all that changed."""
        with self._lock:
            if self._is_changing:
                yield
                return
            before = {name: trait.read(self) for name, trait in self._live.items()}
            self._is_changing, self._notice = True, None
            try:
                yield
            finally:
                self._is_changing = False
            with self.hold_sync():
                for name, section in self._sections().items():
                    setattr(self, name, section)
            after = {name: trait.read(self) for name, trait in self._live.items()}
            for name, trait in self._live.items():
                # An observer may have made a further change, and that one has been announced.
                is_current = trait.same(after[name], trait.read(self))
                if is_current and not trait.same(before[name], after[name]):
                    self._notify_trait(name, before[name], after[name])

    def _receive(self, _widget: object, content: Any, buffers: list[Any]) -> None:
        try:
            message = Message(unpack(content["json"], buffers), self._feed)
            client, number = message.get("client", str), message.get("number", int)
            edits = None if "topic" in message.fields else message.get("edits", list)
        except (LookupError, TypeError, ValueError):
            return
        if edits is None:
            self._reply(message, {"client": client, "number": number})
        else:
            self._take_edits(edits, client, number)

    def _take_edits(self, edits: list[Any], client: str, number: int) -> None:
        with self._changing():
            for edit in edits:
                try:
                    self._apply(Message(edit, self._feed))
                except MalformedError:
                    continue
                except Exception as error:  # Unacknowledged, the edit would be waited for forever.
                    self._notice = str(error)
            self._acks.pop(client, None)
            self._acks = dict([*self._acks.items(), (client, number)][-_MOST_BROWSERS:])

    def _reply(self, question: Message, address: Json) -> None:
        with self._lock:
            try:
                reply = answer(question)
            except Exception as error:  # The panel that asked shows it; a traceback would be lost.
                reply = {"error": str(error)}
            packed = pack({**reply, **address, "revision": self._feed.revision})
            self.send({"json": packed["json"]}, packed["buffers"])

    def set_state(self, sync_data: Json) -> None:
        """The browser changes an explorer through checked edits only."""

    def close(self) -> None:
        # ipywidgets keeps a widget's layout registered until it is closed too.
        if self.comm is not None:
            self._own_layout.close()
        super().close()
