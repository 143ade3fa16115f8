"""The scores that edits would give, worked out before they are made."""

from __future__ import annotations

from collections.abc import Iterator

from clusterviz._core.sides import SIDES
from clusterviz._core.structures import Partition
from clusterviz.engine.edit_types import state_after
from clusterviz.engine.protocol import Message
from clusterviz.engine.results import results
from clusterviz.engine.session import Session
from clusterviz.engine.state import State
from clusterviz.engine.wire import Json
from clusterviz.layout.board import SMALL_BOARD

_MOST_ITEMS_GUESSED = 10_000


def outcomes(question: Message) -> Iterator[Json | None]:
    """The results of one edit for each of several values of one field."""
    edit, field = question.get("edit", dict), question.get("field", str)
    is_guess = question.fields.get("isGuess") is True
    session = question.session
    is_declined = is_guess and not _is_worth_a_guess(session, session.state)
    for option in question.get("options", list):
        fields = {**edit, field: option, "epoch": question.get("epoch", int)}
        yield None if is_declined else _outcome(Message(fields, question.sections), is_guess)


def _outcome(edit: Message, is_guess: bool) -> Json | None:
    """None if the edit would be refused, leads to other items, or costs too much for a guess."""
    session = edit.session
    try:
        state = state_after(edit)
        has_same_items = state.dataset is session.state.dataset
        if not has_same_items or (is_guess and not _is_worth_a_guess(session, state)):
            return None
        # A slider's hundred formulas would make a large message.
        return results(session, state, formulas=edit.get("op", str) != "slide")
    except ValueError:
        return None


def _is_worth_a_guess(session: Session, state: State) -> bool:
    """Merely pointing at a control must not hold up a real edit, or run the user's own code."""
    are_flat = all(isinstance(state.structure(side), Partition) for side in SIDES)
    is_light = len(state.dataset) <= (_MOST_ITEMS_GUESSED if are_flat else SMALL_BOARD)
    return is_light and all(session.measure(key).family != "custom" for key in session.chosen)
