"""An explorer without its widget: messages from browsers in, sections and replies out."""

from __future__ import annotations

from typing import Any

from clusterviz.engine.edit_types import EDIT_TYPES
from clusterviz.engine.protocol import MalformedError, Message
from clusterviz.engine.questions import answer
from clusterviz.engine.sections import Sections
from clusterviz.engine.session import Session
from clusterviz.engine.wire import Json, pack, unpack

_MOST_BROWSERS = 32


class Engine:
    def __init__(self, session: Session, panels: Json) -> None:
        self.session = session
        self.sections = Sections(session, panels)
        self.edit_types = dict(EDIT_TYPES)
        self._acks: dict[str, int] = {}
        self._notice: str | None = None

    def changes(self) -> dict[str, Json]:
        """The packed sections that differ from the last call."""
        notice, self._notice = self._notice, None
        return self.sections.changes({"acks": self._acks, "notice": notice, **self.extras()})

    def extras(self) -> Json:
        """What a subclass adds to each frame."""
        return {}

    def read(self, content: Any, buffers: list[Any]) -> Message | None:
        """A question or a batch of edits, or None for anything that no view of ours sends."""
        try:
            message = Message(unpack(content["json"], buffers), self.sections)
            message.get("client", str), message.get("number", int)
            if not message.is_question:
                message.get("edits", list)
        except (LookupError, TypeError, ValueError):
            return None
        return message

    def apply(self, batch: Message) -> None:
        for fields in batch.get("edits", list):
            try:
                edit = Message(fields, self.sections)
                self.edit_types.get(edit.get("op", str), _ignore)(edit)
            except MalformedError:
                continue
            except Exception as error:  # Unacknowledged, the edit would be waited for forever.
                self._notice = str(error)
        client, number = batch.get("client", str), batch.get("number", int)
        self._acks.pop(client, None)
        self._acks = dict([*self._acks.items(), (client, number)][-_MOST_BROWSERS:])

    def reply(self, question: Message) -> Json:
        try:
            reply = answer(question)
        except Exception as error:  # The panel that asked shows it; a traceback would be lost.
            reply = {"error": str(error)}
        address = {field: question.fields[field] for field in ("client", "number")}
        return pack({**reply, **address, "revision": self.sections.revision})


def _ignore(edit: Message) -> None:
    """No view of ours sends this kind of edit."""
