"""What the reading of a file leaves unused: cells that gave no field, and flags that met nothing.

An unread cell may state the game's rules. Otherwise the notes name its heading. They also name a
`--column` or a `--set` that had nothing to act on, which is no error, since the flag may be meant
for another file of the same run.
"""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence, Set
from functools import lru_cache
from itertools import chain

from scopa_logs.game.codes import Code
from scopa_logs.notation.input.fields import POINTS, SET_IN_ANY_FORMAT, simplified
from scopa_logs.notation.input.notes import Notes, Topic
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.normalize import as_boolean
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.rows.layout import FIELDS_OF, SheetKind
from scopa_logs.notation.rows.row import FileNotes, Row, first_rows
from scopa_logs.notation.rules_text import stated_settings
from scopa_logs.notation.rules_words import RulesError
from scopa_logs.notation.stated_rules import (
    Settings,
    is_misspelt_rules,
    names_rules,
    rules_in_title,
    says_lowest_wins,
    states_rules,
    under_flag,
    within,
)
from scopa_logs.support.messages import and_list, tr
from scopa_logs.support.text import quoted

_ROWS_SAMPLED = 300
_KEY_OF_RULES = re.compile("(game)?(mode|variant|rules|ruleset|preset)|gametype|regole|variante")
# `layout.py` may read a column that `--column` names for one field as this other field.
_ALSO_READ_AS = {
    "side": "side 1", "player": "side", "side 3": "partner 1", "side 4": "partner 2",
    "points": "points 1", "score": "points 1", "scopa": "scope", "total": "points",
    "game winner": "winner", "conceded": "retired", "phase": "stage", "group": "stage",
    "matchday": "stage", "turno": "stage",
}  # fmt: skip
# Names that suggest a claim, though they are not its usual ones.
_NAMES_BY_CLAIM = {
    "scopa": re.compile("(is|was|has|made)?(scopa|sweep|escoba|chkobba)"),
    "hand": re.compile("(my|player|cardsin|in)hand|hand(cards|before|after)"),
    "round score": re.compile("(round|hand)?(scores?|points|pts|punti)"),
    "game result": re.compile("(final|total|match|game)(scores?|points|result)|totals"),
    "game winner": re.compile("(game|match)?winner(name|id|seat|index)?|vincitore"),
    "dealer": re.compile("dealer(name|id|seat|index)"),
    POINTS[0]: re.compile("(scores?|points|punti)(p|player)?[1a]|(p1|player1|my)(score|points)"),
    POINTS[1]: re.compile(
        "(scores?|points|punti)(p|player)?[2b]|(p2|player2|cpu|bot|ai|opponent)(score|points)"
    ),
}


def with_rules_from_unread_cells(
    rows: Iterable[Row], options: ReadOptions, notes: FileNotes
) -> Iterator[Row]:
    """Give each row the rules that its unread cells state, and note the other unread headings."""
    rest = iter(rows)
    first = first_rows(rest, _ROWS_SAMPLED)
    seeks_rules = not options.names("rules")
    rules_headings = _headings_of_rules(first) if seeks_rules else set()
    for row in chain(first, rest):
        rules_heading = None
        if seeks_rules and (row.title_rules or "rules" not in row.values):
            try:
                rules_heading = _read_rules(row, rules_headings, options, notes)
                if not options.rules and (row.extra or row.around or "note" in row.values):
                    _check_winner_is_not_reversed(row)
            except Unreadable as error:
                row.error = row.error or error
        for heading in chain(row.around or (), row.extra):
            if heading != rules_heading and heading not in rules_headings:
                name_as_unread(heading, row.layout.kind, options, notes)
        yield row


def name_as_unread(heading: str, kind: SheetKind, options: ReadOptions, notes: FileNotes) -> None:
    claim = _claim_suggested_by(heading) if kind is SheetKind.PLAYS else None
    notes.unread(heading, None if claim and options.names(claim) else claim)


@lru_cache(maxsize=1024)
def _claim_suggested_by(heading: str) -> str | None:
    word = simplified(heading)
    return next((claim for claim, names in _NAMES_BY_CLAIM.items() if names.fullmatch(word)), None)


def _other_texts(row: Row) -> Iterator[tuple[str, str]]:
    """By heading, the cells that may state the rules. The nearest come first."""
    for others in (row.extra, row.around):
        if others:
            yield from ((key, text) for key, text in others.items() if isinstance(text, str))
    for field in ("note", "game"):
        if isinstance(text := row.values.get(field), str):
            yield field, text


def _nested_texts(row: Row) -> Iterator[tuple[str, str]]:
    """An app may keep its rules one step down, as in `settings.variant`."""
    for cells in _nested_objects(row):
        for key, text in cells.items():
            if isinstance(text, str) and _KEY_OF_RULES.fullmatch(simplified(key)):
                yield key, text


def _nested_objects(row: Row) -> Iterator[Mapping[str, object]]:
    for others in (row.extra, row.around):
        if others:
            yield from (value for value in others.values() if isinstance(value, dict))


def _check_winner_is_not_reversed(row: Row) -> None:
    """The referee can show other rules to be wrong, but not that the lowest score wins."""
    if "lowest_wins" in str(row.values.get("rules")):
        return
    for cells in (row.filled("note"), row.extra, row.around or {}, *_nested_objects(row)):
        for heading, written in cells.items():
            if says_lowest_wins(heading) and as_boolean(written) is True:
                raise _lowest_may_win(heading)
            if isinstance(written, str) and says_lowest_wins(written):
                raise _lowest_may_win(written)


def _lowest_may_win(text: str) -> Unreadable:
    return Unreadable(
        Code.BAD_RULES,
        tr("{written} may mean that the lowest score wins", written=quoted(text)),
        tr("write this game's rules under `rules`, as `a perdere` or `classic`, or pass --rules"),
    )


def _headings_of_rules(rows: Sequence[Row]) -> set[str]:
    """The headings under which most cells state rules. Any other cell there is a slip."""
    balance: Counter[str] = Counter()
    for row in rows:
        if "rules" in row.values and not row.title_rules:
            continue
        for heading, text in _other_texts(row):
            if heading != "note" and row.values.get("game") != text:
                balance[heading] += 1 if states_rules(text) else -1
    return {heading for heading, surplus in balance.items() if surplus >= 0}


def _read_rules(
    row: Row, rules_headings: Set[str], options: ReadOptions, notes: FileNotes
) -> str | None:
    """Set the row's rules from an unread cell, and return that cell's heading.

    Failing that, set them from the row's `event`, and return None.
    """
    rules_of_title = row.title_rules or {}
    for heading, text in chain(_other_texts(row), _nested_texts(row)):
        if is_misspelt_rules(heading):
            raise _misspelt(heading)
        try:
            if heading in rules_headings or names_rules(text):
                set_rules(row, within(rules_of_title, stated_settings(text), text), options, notes)
                row.title_rules = None
                return heading
        except RulesError as error:
            raise unclear_rules(error, text) from None
    event = str(row.values.get("event", ""))
    try:
        if event and (stated := rules_in_title(event)):
            row.title_rules = within(rules_of_title, stated, event)
            set_rules(row, row.title_rules, options, notes)
    except RulesError as error:
        raise unclear_rules(error, event) from None
    return None


def set_rules(row: Row, stated: Settings, options: ReadOptions, notes: FileNotes) -> None:
    if options.club_rules and not options.rules:
        stated = _over_club_rules(stated, options.club_rules)
    rules = under_flag(stated, options.rules)
    row.values["rules"] = rules
    if options.rules and stated and rules != under_flag(stated, None):
        message = tr(
            "the file states the rules {stated}, and with --rules they are {rules}",
            stated=under_flag(stated, None),
            rules=rules,
        )
        notes.remark(Topic.OVERRULED_RULES, row, message)


def _over_club_rules(stated: Settings, club_rules: str) -> Settings:
    """`Finale a 21` changes only the target of the club's game, but `Scopone` is another game."""
    usual = stated_settings(club_rules)
    preset = usual.get("preset", "classic")
    return usual | stated if stated.get("preset", preset) == preset else stated


def unclear_rules(error: RulesError, text: str) -> Unreadable:
    hint = tr(
        "correct {text}, or give every game its rules with --set rules=RULES", text=quoted(text)
    )
    return Unreadable(Code.BAD_RULES, str(error), hint)


def _misspelt(heading: str) -> Unreadable:
    return Unreadable(
        Code.BAD_RULES,
        tr("is {written} meant as {key}?", written=quoted(heading), key=quoted("rules")),
        tr('correct the heading, or name it with --column "{field}=HEADING"', field="rules"),
    )


def remark_on_unused_flags(
    options: ReadOptions, fields_found: Set[str], row: Row, notes: FileNotes
) -> None:
    used = {
        *fields_found,
        *(name for name, other in _ALSO_READ_AS.items() if other in fields_found),
    }
    if flags := _other_flags(options, used, FIELDS_OF[row.layout.kind]):
        message = tr("nothing at the start of this file answers to {flags}", flags=flags)
        notes.remark(Topic.UNUSED_FLAGS, row, message)


def notes_on_record_without_rows(source: str, options: ReadOptions) -> Notes:
    notes = Notes()
    if flags := _other_flags(options, columns_used=(), constants_used=SET_IN_ANY_FORMAT):
        message = tr("it is no sheet and no app's log, and is read without {flags}", flags=flags)
        # One remark stands for all such files.
        notes.remark("", Topic.UNUSED_FLAGS, source, message)
    return notes


def _other_flags(
    options: ReadOptions, columns_used: Container[str], constants_used: Container[str]
) -> str:
    flags = [
        f"--column {quoted(f'{column.field}={column.path}')}"
        for column in options.columns
        if column.field not in columns_used
    ]
    flags += [
        f"--set {quoted(f'{constant.field}={constant.value}')}"
        for constant in options.constants
        if constant.field not in constants_used
    ]
    return and_list(flags)
