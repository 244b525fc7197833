"""Checking an event against its type, and putting pydantic's errors in the notation's terms."""

import re
from collections.abc import Mapping

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from scopa_logs.game.codes import Code
from scopa_logs.notation import limits
from scopa_logs.notation.events import Event, event_word, validate_event
from scopa_logs.notation.problems import Unreadable
from scopa_logs.support.messages import or_list, tr
from scopa_logs.support.text import nearest, quoted

# How pydantic reports a card that is none of the 40.
_CARD_ERRORS = ("literal_error", "string_unicode")
_KEYS_COMPARED = 20


def validated(fields: Mapping[str, object], card_error: Unreadable | None = None) -> Event:
    """`fields` as an event. Raises Unreadable.

    `card_error` is about a card among them that could not be read. Any other error goes first.
    """
    try:
        event = validate_event(fields)
    except ValidationError as invalid:
        for error in invalid.errors():
            if card_error is None or error["type"] not in _CARD_ERRORS:
                raise _explained(fields, error) from None
    # Even if pydantic passed it: a card may look canonical, and not be in this game's deck.
    if card_error:
        raise card_error
    return event


def _explained(fields: Mapping[str, object], error: ErrorDetails) -> Unreadable:
    event_type, key = (str(step) for step in error["loc"][:2])
    if error["type"] == "missing":
        message = tr(
            "this {event_type} has no {key}", event_type=event_word(event_type), key=quoted(key)
        )
        return Unreadable(Code.BAD_RECORD, message, _misspelling_hint(key, fields), key)
    if error["type"] == "string_too_long":
        message = tr(
            "a name in {key} is over {limit} characters long",
            key=quoted(key),
            limit=limits.NAME_LENGTH,
        )
        return Unreadable(Code.TOO_LARGE, message, key=key)
    if key == "players" and error["type"] in ("too_short", "too_long"):
        message = tr("Scopa is for 2, 3 or 4 players, not {count}", count=len(error["input"]))
        return Unreadable(Code.BAD_RECORD, message, key=key)
    if key == "rules":
        message = tr("rules must be a preset's name or an object")
        return Unreadable(Code.BAD_RULES, message, key=key)
    return Unreadable(Code.BAD_RECORD, _wrong_value(key, error), key=key)


def _wrong_value(key: str, error: ErrorDetails) -> str:
    names = {"key": quoted(key), "written": quoted(error["input"])}
    match error["type"]:
        case "string_type":
            return tr("{key} should be a valid string, not {written}", **names)
        case "int_type":
            return tr("{key} should be a valid integer, not {written}", **names)
        case "bool_type":
            return tr("{key} should be a valid boolean, not {written}", **names)
        case "list_type":
            return tr("{key} should be a valid list, not {written}", **names)
        case "dict_type":
            return tr("{key} should be a valid object, not {written}", **names)
        case "greater_than_equal":
            least = error["ctx"]["ge"]
            return tr(
                "{key} should be greater than or equal to {least}, not {written}",
                least=least,
                **names,
            )
        case "less_than_equal":
            most = error["ctx"]["le"]
            return tr(
                "{key} should be less than or equal to {most}, not {written}", most=most, **names
            )
        case "string_too_short":
            return tr("{key} should have at least 1 character, not {written}", **names)
        case "literal_error":
            choices = or_list(re.findall("'[^']*'", error["ctx"]["expected"]))
            return tr("{key} should be {choices}, not {written}", choices=choices, **names)
    # For the rarer errors, pydantic's own words serve.
    requirement = re.sub(r"^\w+ should", "should", error["msg"])
    return tr("{key} {requirement}, not {written}", requirement=requirement, **names)


def _misspelling_hint(missing_key: str, fields: Mapping[str, object]) -> str | None:
    """A misspelt key is an unknown one, and so has been moved under `meta`."""
    meta = fields.get("meta")
    if not isinstance(meta, dict):
        return None
    close = nearest(missing_key, list(meta)[:_KEYS_COMPARED], count=1)
    if not close:
        return None
    return tr("is {written} meant as {key}?", written=quoted(close[0]), key=quoted(missing_key))
