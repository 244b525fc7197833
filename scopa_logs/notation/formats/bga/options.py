"""The site's options as our rules, and which of them fit what a log shows besides its plays.

A log states no options. But it has the captures that each player was offered, who got the
leftovers, and a scoresheet with a row for each extra point. The referee then chooses among the
rules that fit those.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from scopa_logs.game.captures import legal_takes
from scopa_logs.game.cards import ACES
from scopa_logs.game.options import Setting
from scopa_logs.game.rules import Rules
from scopa_logs.notation.formats.bga.table import Offer, SiteRound, Table, unknown_variant
from scopa_logs.notation.normalize import as_whole_number
from scopa_logs.notation.record import OpenRules
from scopa_logs.notation.rules_text import rules_for

Settings = dict[str, Setting]
PRESET = "bga"


class _Choice(NamedTuple):
    settings: Settings
    # How many rows it adds to the scoresheet.
    rows: int = 0


_FIFTEEN: Settings = {"capture": "fifteen"}
# Each of the site's options, with its default first. The hands show the two kinds of Scopone.
_TARGETS = [_Choice({}), *(_Choice({"target": target}) for target in (16, 21, 31, 51))]
_NAPOLA = [_Choice({}), _Choice({"napola": True}, rows=1)]
_LEFTOVERS = [_Choice({}), _Choice({"leftovers": "dealer"})]
_LIMITS = [_Choice({}), _Choice({"max_take": 2})]
_PRIORITIES = [_Choice({}), _Choice({"priority": "single"}), _Choice({"priority": "none"})]
_VARIANTS = [
    _Choice({}),
    _Choice(_FIFTEEN),
    _Choice(_FIFTEEN | {"most_sevens": True, "all_sevens": True}, rows=2),
    # Its sevens take the primiera's row.
    _Choice(_FIFTEEN | {"primiera": "sevens", "all_sevens": True}, rows=1),
    _Choice({"ace_takes_all": True, "ace_past_ace": True}),
    _Choice({"ace_takes_all": True}),
    _Choice({"rebello": True}, rows=1),
    _Choice({"lowest_wins": True}, rows=1),
]
# Always told, as found or as assumed.
_TOLD = ("target", "max_take", "priority", "leftovers")
# The names, the totals so far, the scope and the four usual points stand above any extras, and the
# round's points and the new totals below them.
_ROWS_ABOVE, _ROWS_BELOW = 7, 2
# A count has a message for each usual point.
_USUAL_MESSAGES = 4
# What the extra row of one unknown variant adds up to.
_UNKNOWN_SUMS = (6, 106)


def open_rules(table: Table, given: Settings) -> OpenRules:
    """`given` are settings that overrule the log. Raises Unreadable for an unknown variant."""
    counted = [one for one in table.rounds if one.scoresheet]
    if _has_unknown_extra(counted):
        raise unknown_variant()
    shown = shown_settings(table)
    extra_rows = len(counted[0].scoresheet) - _ROWS_ABOVE - _ROWS_BELOW if counted else None
    fitting = list(_fitting(table, shown, extra_rows))
    if not fitting:
        raise unknown_variant()
    # The fewest changes first.
    fitting.sort(key=lambda choices: sum(bool(choice.settings) for choice in choices))
    players = len(table.seats)
    choices = [rules_for(_joined(shown, *each) | given, players) for each in fitting]
    may_be_unknown = _may_be_unknown(table, counted, choices)
    return OpenRules(
        list(dict.fromkeys(choices)),
        told=_TOLD,
        given=list(given),
        if_none_fits=unknown_variant().as_fault("game") if may_be_unknown else None,
    )


def _may_be_unknown(table: Table, counted: list[SiteRound], choices: list[Rules]) -> bool:
    """Whether errors would come of a variant that we cannot state, and not of a faulty log."""
    if table.lacks_plays:
        return False
    if counted and all(_extra_sums(one) in _UNKNOWN_SUMS for one in counted):
        return True
    if counted and all(_has_fifth_message(one) and _extra_sums(one) != 1 for one in counted):
        return True
    if any(rules.ace_takes_all for rules in choices) and any(map(_lays_first_ace, table.rounds)):
        return any(play.clears_table and play.move.card & ACES for play in table.plays)
    # Where the lowest wins among three sides or more, the site ends a game otherwise than we do.
    return choices[0].sides > 2 and any(placed.score < 0 for placed in table.result)


def shown_settings(table: Table) -> Settings:
    """The preset, and what the deal and the seats show outright."""
    return {
        "preset": PRESET,
        "teams": table.is_in_pairs,
        "hand_size": table.hand_size or Rules().hand_size,
        "table_size": table.rounds[0].table.bit_count(),
    }


def _joined(shown: Settings, *choices: _Choice) -> Settings:
    return shown | {key: value for choice in choices for key, value in choice.settings.items()}


def _fitting(
    table: Table, shown: Settings, extra_rows: int | None
) -> Iterator[tuple[_Choice, ...]]:
    players = len(table.seats)
    # After a gap the table's cards are wrong, and the referee will say where.
    offers, rounds = (set(), []) if table.lacks_plays else (table.offers, table.rounds)
    for of_captures in product(_VARIANTS, _LIMITS, _PRIORITIES):
        rules = rules_for(_joined(shown, *of_captures), players)
        if not all(_allows_just(rules, offer) for offer in offers):
            continue
        for others in product(_NAPOLA, _LEFTOVERS, _TARGETS):
            choices = (*of_captures, *others)
            rules = rules_for(_joined(shown, *choices), players)
            has_its_rows = extra_rows in (None, sum(choice.rows for choice in choices))
            if has_its_rows and all(_gives_leftovers(rules, one, table) for one in rounds):
                yield choices


def _allows_just(rules: Rules, offer: Offer) -> bool:
    if is_ace_held_back(rules, offer):
        return True
    return set(legal_takes(rules, offer.table, offer.card)) == offer.takes


def is_ace_held_back(rules: Rules, offer: Offer) -> bool:
    """In one variant an ace cannot sweep with a round's first play, which our rules cannot say."""
    is_of_variant = rules.ace_takes_all and not rules.ace_past_ace
    could_sweep = bool(offer.card & ACES and offer.table and not offer.table & ACES)
    return is_of_variant and offer.is_first_play and could_sweep and not offer.takes


def _lays_first_ace(played: SiteRound) -> bool:
    return any(play.move.card & ACES and not play.move.take for play in played.plays[:1])


def _gives_leftovers(rules: Rules, played: SiteRound, table: Table) -> bool:
    takers = [play.player for play in played.plays if play.move.take]
    if played.leftovers_to not in table.seats or not takers:
        return True
    # The dealer has the last play.
    due = played.plays[-1].player if rules.leftovers == "dealer" else takers[-1]
    sides = {rules.side_of(table.seats.index(player)) for player in (due, played.leftovers_to)}
    return len(sides) == 1


def _extra_sums(played: SiteRound) -> int:
    cells = (cell for row in played.scoresheet[_ROWS_ABOVE:-_ROWS_BELOW] for cell in row)
    return sum(number for number in map(as_whole_number, cells) if isinstance(number, int))


def _has_fifth_message(played: SiteRound) -> bool:
    """With one extra row, which the referee has yet to explain."""
    has_one_extra = len(played.scoresheet) == _ROWS_ABOVE + 1 + _ROWS_BELOW
    return has_one_extra and played.messages > _USUAL_MESSAGES


def _has_unknown_extra(counted: list[SiteRound]) -> bool:
    """One variant tells of its extra at every count, even where nobody has scored for it."""
    is_always_told = all(map(_has_fifth_message, counted))
    return is_always_told and any(_extra_sums(one) == 0 for one in counted)
