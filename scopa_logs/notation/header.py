"""A game's `game` event: its names, date and rules, with what the user's flags add to them."""

from typing import NamedTuple

from scopa_logs.game.codes import Code
from scopa_logs.game.rules import format_spec
from scopa_logs.notation.cards.spellings import Deck
from scopa_logs.notation.dates import has_date_and_time, read_time
from scopa_logs.notation.events import FORMAT, GameEvent, event_word
from scopa_logs.notation.input.encoding import check_spelling
from scopa_logs.notation.input.fields import SET_IN_ANY_FORMAT
from scopa_logs.notation.input.file import FileFacts
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.normalize import as_name, as_whole_number, fields_of, validated
from scopa_logs.notation.problems import Fault, Unreadable
from scopa_logs.notation.raw import RawEvent, Written, type_of
from scopa_logs.notation.rules_text import rules_for, with_team_size
from scopa_logs.notation.rules_words import RulesError
from scopa_logs.notation.stated_rules import check_key_is_not_rules
from scopa_logs.support.messages import tr
from scopa_logs.support.text import fold, quoted


class Header(NamedTuple):
    # Its rules are settled. It names no deck, since canonical cards need none.
    event: GameEvent
    # The deck that the game or the user names, if any.
    deck: Deck
    # Whether the game names it, which overrules the user.
    names_deck: bool


def read_header(written: Written, facts: FileFacts | None = None) -> Header | Fault:
    """The first event of a game, which must be its `game` event."""
    if isinstance(written, Fault):
        return written
    facts = facts or FileFacts()
    fields = fields_of(written)
    try:
        if fields["type"] != "game":
            raise _before_any_game(written)
        _check_format(fields)
        _apply_constants(fields, facts.options)
        if isinstance(written, RawEvent) and written.unknown and "rules" not in fields:
            for key, value in written.unknown.items():
                check_key_is_not_rules(key, value)
        _respell_names(fields)
        _respell_date_and_time(fields, facts)
        event = validated(fields)
        assert event["type"] == "game"
        _check_names(event, facts.doubted_encoding)
        team_size = written.team_size if isinstance(written, RawEvent) else None
        return _with_rules(event, facts, team_size)
    except Unreadable as error:
        return error.as_fault(type_of(written), fields)


def _apply_constants(fields: dict[str, object], options: ReadOptions) -> None:
    for key, value in options.constants:
        if key not in SET_IN_ANY_FORMAT:
            continue
        if value:
            fields[key] = value
        else:
            fields.pop(key, None)


def _respell_date_and_time(fields: dict[str, object], facts: FileFacts) -> None:
    time = str(fields.get("time", ""))
    if time and has_date_and_time(time):
        # A program's timestamp.
        when = facts.read_date(time)
        fields["time"] = when.time
        fields.setdefault("date", when.date)
    elif "time" in fields:
        fields["time"] = read_time(time)
    if "date" in fields:
        when = facts.read_date(str(fields["date"]))
        fields["date"] = when.date
        if when.time:
            fields.setdefault("time", when.time)


def _check_names(event: GameEvent, doubted_encoding: str | None) -> None:
    players = event["players"]
    if doubted_encoding:
        for player in players:
            check_spelling(player, doubted_encoding, "players")
        check_spelling(event.get("event", ""), doubted_encoding, "event")
        check_spelling(event.get("stage", ""), doubted_encoding, "stage")
        check_spelling(event.get("site", ""), doubted_encoding, "site")
    spellings = list(map(fold, players))
    if len(set(spellings)) < len(players):
        twice = next(player for player in players if spellings.count(fold(player)) > 1)
        message = tr("two players have the same name, {name}", name=quoted(twice))
        hint = tr('give each seat its own name, even if one bot plays both: "bot 1" and "bot 2"')
        raise Unreadable(Code.BAD_RECORD, message, hint, "players")


def _with_rules(event: GameEvent, facts: FileFacts, team_size: int | None) -> Header:
    spec, players = event.get("rules") or facts.default_rules, len(event["players"])
    try:
        if team_size:
            spec = with_team_size(format_spec(spec), players, team_size)
        rules = rules_for(spec, players)
    except RulesError as error:
        hint = tr("`scopa-logs rules` lists the presets and options")
        if "rules" not in event and facts.options.club_rules and not facts.options.rules:
            hint = tr("these rules are from scopa.toml: pass --rules for this file")
        raise Unreadable(Code.BAD_RULES, str(error), hint, key="rules") from None
    settled: GameEvent = {**event, "rules": rules.spec, "format": FORMAT}
    settled.pop("deck", None)  # type: ignore[misc]  # Nobody else has this copy yet.
    deck = facts.options.card_numbers or event.get("deck", facts.options.deck)
    return Header(settled, deck, names_deck="deck" in event)


def _before_any_game(entry: Written) -> Unreadable:
    return Unreadable(
        Code.OUT_OF_PLACE,
        tr(
            "a {event_type} comes before any game is opened",
            event_type=event_word(str(type_of(entry))),
        ),
        tr(
            "start with a line such as {example}",
            example='{"type":"game","players":["Anna","Bruno"]}',
        ),
    )


def _check_format(fields: dict[str, object]) -> None:
    if "format" not in fields:
        return
    version = fields["format"] = as_whole_number(fields["format"])
    if isinstance(version, int | float) and version > FORMAT:
        raise Unreadable(
            Code.NEWER_FORMAT,
            tr(
                "this game is in format {theirs}, and this release reads format {ours}",
                theirs=version,
                ours=FORMAT,
            ),
            tr("upgrade scopa-logs"),
        )


def _respell_names(fields: dict[str, object]) -> None:
    for key in ("id", "event", "stage", "site", "deck"):
        if key in fields:
            fields[key] = as_name(fields[key])
            if fields[key] == "":
                del fields[key]
    if isinstance(deck := fields.get("deck"), str):
        fields["deck"] = deck.lower()
    if isinstance(players := fields.get("players"), list):
        fields["players"] = [as_name(player) for player in players]
