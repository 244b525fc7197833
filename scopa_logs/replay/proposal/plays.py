"""The flags for a log of plays. Types of value say which paths are worth trying, and no more."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice, product

from scopa_logs.game.cards import NAMES
from scopa_logs.game.rules import MOST_PLAYERS, PRESETS
from scopa_logs.notation.cards.numbers import bare_number
from scopa_logs.notation.cards.spellings import spelling_of
from scopa_logs.notation.formats.log.keys import is_blank, names_a_game, names_an_id
from scopa_logs.notation.moves import read_move
from scopa_logs.notation.rows.row import listed
from scopa_logs.replay.proposal.paths import (
    Columns,
    Table,
    columns_of,
    date_paths,
    is_name,
    is_side,
)
from scopa_logs.replay.proposal.trial import MOST_PLAYS, Proposal, TrialResult, Trials

# The cards are tried on two rounds or so. Both bound the work on a file of something else.
_PLAYS_TRIED = 80
_MOST_TRIALS = 300
_TURNS_LOOKED_AT = 24
_FEWEST_NUMBERED_PLAYS = 12
# Six numbers in turn may as well count the plays of a deal between two.
_MOST_NUMBERED_SEATS = 4
_LONGEST_TEXT = 500
# Captures say nothing of the order of the suits.
_NUMBERINGS = ("DCBS", "DCBS,from=1", "DCBS,by=value", "DCBS,from=1,by=value")
# Under the other presets, the same plays are legal as under one of these or the classic rules.
_OTHER_GAMES = ("escoba", "scientifico")


def for_plays(tables: Sequence[Table], trials: Trials) -> Proposal | None:
    readings = list(islice((one for table in tables for one in _readings(table)), _MOST_TRIALS))
    if not readings:
        return None
    for rules in (None,) if trials.given.rules else (None, *_OTHER_GAMES):
        best, table = max(
            ((replace(proposal, rules=rules), table) for proposal, table in readings),
            key=lambda reading: trials.verdict(reading[0], _PLAYS_TRIED).merit,
        )
        proposal = _completed(best, columns_of(table), trials)
        if _is_accepted(trials.verdict(proposal)):
            return proposal
    return None


def _is_accepted(verdict: TrialResult) -> bool:
    """A few plays may be wrong, which is what the user came to learn."""
    # A sample may stop in a round whose table only its last play would have told.
    unknown = len(NAMES) if verdict.plays >= MOST_PLAYS else 0
    return verdict.plays > 1 and verdict.legal_plays >= 0.9 * (verdict.plays - unknown)


def _readings(table: Table) -> Iterator[tuple[Proposal, Table]]:
    """Each way to take the card, the capture and the table from its paths."""
    everything = columns_of(table[:_PLAYS_TRIED])
    for path in everything:
        plays = [row for row in table if not is_blank(row.own.get(path))]
        first = [row.own[path] for row in plays[:_FEWEST_NUMBERED_PLAYS]]
        if len(first) < 2 or len(set(map(str, first))) < len(first):
            continue
        numberings: Sequence[str | None] = (None,)
        if all(map(_is_card, first)):
            field, is_card = "card", _is_card
        elif all(map(_is_move, first)):
            field, is_card = "move", _is_card
        elif all(map(_is_number, first)) and len(first) == _FEWEST_NUMBERED_PLAYS:
            field, is_card, numberings = "card", _is_number, _NUMBERINGS
        else:
            continue
        seated = _with_players(Proposal({field: path}), columns_of(plays[:_TURNS_LOOKED_AT]))
        lists = [
            one for one in everything if one != path and _holds_cards(everything[one], is_card)
        ]
        captures = [{name: one} for name in ("take", "table after") for one in lists]
        openings = [*({"table": one} for one in lists), {}]
        for capture, opening, numbering in product(
            captures if field == "card" else [{}], openings, numberings
        ):
            paths = {**seated.columns, **capture, **opening}
            if len(set(paths.values())) == len(paths):
                yield replace(seated, columns=paths, card_numbers=numbering), table


def _is_card(written: object) -> bool:
    return spelling_of(written) is not None


def _is_move(written: object) -> bool:
    return isinstance(written, str) and _is_card(read_move(written).card)


def _is_number(written: object) -> bool:
    return bare_number(written) in range(len(NAMES) + 1)


def _holds_cards(column: Sequence[object], is_card: Callable[[object], bool]) -> bool:
    """Whether it has nothing else, and somewhere a list of them or a gap."""
    if any(isinstance(written, str) and len(written) > _LONGEST_TEXT for written in column):
        return False
    lists = list(map(listed, column))
    is_always_one = all(len(cards) == 1 for cards in lists)
    return any(lists) and not is_always_one and all(all(map(is_card, cards)) for cards in lists)


def _with_players(proposal: Proposal, columns: Columns) -> Proposal:
    """The path whose values take turns, and if those are seats' numbers, the list of names."""
    constants = {}
    # Such a `round` counts the deals or the turns.
    if len(set(map(str, columns.get("round", [])[:_TURNS_LOOKED_AT]))) > 1:
        constants["round"] = ""
    others = {
        path: column for path, column in columns.items() if path not in proposal.columns.values()
    }
    taking_turns = [path for path, column in others.items() if _seats_in(column)]
    if not taking_turns:
        unnamed = {} if others.keys() & {"player", "players"} else {"players": "A,B"}
        return replace(proposal, constants=constants | unnamed)
    # Among four in pairs the sides take turns too. A name says more than a number.
    path = max(taking_turns, key=lambda path: (_seats_in(others[path]), is_name(others[path][0])))
    paths = {"player": path}
    if not is_name(others[path][0]):
        for other, (names, *_) in others.items():
            if isinstance(names, list) and len(names) == _seats_in(others[path]) and is_side(names):
                paths.setdefault("players", other)
    return Proposal({**paths, **proposal.columns}, constants)


def _seats_in(column: Sequence[object]) -> int:
    """How many values take turns in a column, or 0."""
    turns = column[:_TURNS_LOOKED_AT]
    if not all(type(turn) in (str, int) for turn in turns):
        return 0
    seats = len(set(turns))
    in_turn = all(turn == turns[index % seats] for index, turn in enumerate(turns))
    are_names = all(map(is_name, turns))
    is_seen_again = len(turns) > seats or are_names
    most = MOST_PLAYERS if are_names else _MOST_NUMBERED_SEATS
    return seats if 2 <= seats <= most and in_turn and is_seen_again else 0


def _completed(proposal: Proposal, columns: Columns, trials: Trials) -> Proposal:
    """With the game, the date and the rules, as far as each reads better than without."""
    verdict = trials.verdict(proposal)
    unused = {path: one for path, one in columns.items() if path not in proposal.columns.values()}
    dates = date_paths(unused)
    labels = [path for path, column in unused.items() if path not in dates and _is_label(column)]
    for path in sorted(labels, key=lambda path: (not names_a_game(path), not names_an_id(path))):
        labelled = replace(proposal, columns={"game": path, **proposal.columns})
        tried = trials.verdict(labelled)
        # Rounds may be joined only if that finishes games.
        merges_games = tried.games < verdict.games and tried.finished <= verdict.finished
        is_better = tried.merit > verdict.merit or (
            tried.merit == verdict.merit and names_an_id(path)
        )
        if is_better and not merges_games:
            proposal, verdict = labelled, tried
            break
    for path in dates[:1]:
        if trials.verdict(proposal.with_column("date", path)) == verdict:
            proposal = proposal.with_column("date", path)
    if verdict.errors and not trials.given.rules:
        presets = [proposal.rules] if proposal.rules else PRESETS
        others = [f"{preset}{more}" for more in ("", ",rounds=1") for preset in presets]
        for other in (replace(proposal, rules=rules) for rules in others):
            tried = trials.verdict(other)
            if tried.legal_plays >= verdict.legal_plays and not tried.errors:
                return other
    return proposal


def _is_label(column: Sequence[object]) -> bool:
    """Whether each value stays for a round or more, and never comes back."""
    given = [label for label in column if label is not None]
    if not given or not all(type(label) in (str, int) for label in given):
        return False
    labels = [label for label, _ in groupby(given)]
    return len(set(labels)) == len(labels) <= 1 + len(column) // _TURNS_LOOKED_AT
