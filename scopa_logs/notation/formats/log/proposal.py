"""The flags that would read a file that is not recognised. They are only ever proposed.

>>> turns = [{"p": "A", "put": "7D", "got": ["4B", "3S"]}, {"p": "B", "put": "8C", "got": []}]
>>> propose([{"start": ["4B", "3S", "9C", "2D"], "turns": turns}]).columns
{'player': 'p', 'card': 'put', 'take': 'got', 'table': 'start'}
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from scopa_logs.notation.formats.log.card_paths import CardPaths, card_paths_of
from scopa_logs.notation.formats.log.key_names import names_a_game
from scopa_logs.notation.formats.log.other_paths import (
    columns_of,
    date_and_rules_paths,
    game_path,
    player_paths,
)
from scopa_logs.notation.formats.log.result_paths import result_paths
from scopa_logs.notation.formats.log.samples import Table, tables_in
from scopa_logs.notation.input.fields import SIDES, heading_of
from scopa_logs.support.messages import tr
from scopa_logs.support.shell import command_line

_PLAYS_OF_A_SHORT_ROUND = 30


@dataclass
class Proposal:
    # By field. The paths that are usual need no flag, and are left out.
    columns: dict[str, str] = field(default_factory=dict)
    constants: dict[str, str] = field(default_factory=dict)
    card_numbers: str | None = None

    def __bool__(self) -> bool:
        return bool(self.arguments())

    def arguments(self) -> list[str]:
        arguments = []
        for flag, values in (("--column", self.columns), ("--set", self.constants)):
            for name, value in values.items():
                arguments += [flag, f"{name}={value}"]
        if self.card_numbers:
            arguments += ["--card-numbers", self.card_numbers]
        return arguments

    def flags(self) -> str:
        """For this system's shell."""
        return command_line(self.arguments())

    def hint(self) -> str:
        """A sentence, and then a line of flags."""
        sentences = [tr("judging by the values, the flags below may read it; check them first.")]
        if any(self.constants.values()):
            sentences.append(tr("It names no players, so put their names in place of A and B."))
        if self.card_numbers:
            sentences.append(tr("The order of the suits cannot be told: correct DCBS if need be."))
        return f"{' '.join(sentences)}\n{self.flags()}"


def propose(values: Iterable[object]) -> Proposal:
    """`values` are those at the start of a file. For a sheet each is a row, by its headings."""
    tables = tables_in(values)
    readings = [(place, found) for place, table in tables.items() for found in card_paths_of(table)]
    if readings:
        place, found = max(readings, key=lambda reading: _evidence(reading[1]))
        proposal = _for_plays(found, is_flat=not place)
        # A stream of events may name the game only where it starts.
        for path in filter(names_a_game, tables[place][0].own):
            if path not in found.plays[0].own:
                proposal.columns.setdefault("game", path)
    else:
        proposal = _for_results(list(tables.values()))
    proposal.columns = {
        name: path for name, path in proposal.columns.items() if not _is_usual(name, path)
    }
    return proposal


def _evidence(found: CardPaths) -> tuple[int, ...]:
    """A log may also list the deck, or each hand. Only the plays have captures and take turns."""
    takes_turns = bool(player_paths(columns_of(found.plays[:_PLAYS_OF_A_SHORT_ROUND])))
    is_spelled = found.numbering is None
    return (found.shows_captures, takes_turns, is_spelled, len(found.plays), len(found.paths))


def _for_plays(found: CardPaths, is_flat: bool) -> Proposal:
    columns = columns_of(found.plays)
    others = {path: column for path, column in columns.items() if path not in found.paths.values()}
    players = player_paths(others)
    proposal = Proposal(
        game_path(others, is_flat) | players | found.paths | date_and_rules_paths(others),
        card_numbers=found.numbering,
    )
    usual = {
        heading.field: column
        for path, column in others.items()
        if (heading := heading_of(path, ()))
    }
    if not players and not usual.keys() & {"player", "players"}:
        proposal.constants["players"] = "A,B"
    if len(set(map(str, usual.get("round", [])[:_PLAYS_OF_A_SHORT_ROUND]))) > 1:
        # It counts the deals or the turns.
        proposal.constants["round"] = ""
    return proposal


def _for_results(tables: Sequence[Table]) -> Proposal:
    for table in sorted(tables, key=len, reverse=True):
        # Such as a row of totals, or a game that is yet to be played.
        widest = max((len(row.own) for row in table), default=0)
        columns = columns_of([row for row in table if len(row.own) == widest])
        if paths := result_paths(columns):
            names_sides = paths.keys() & {"players", SIDES[0]}
            constants = {} if names_sides else dict(zip(SIDES, "AB", strict=False))
            return Proposal(paths | date_and_rules_paths(columns), constants)
    return Proposal()


def _is_usual(name: str, path: str) -> bool:
    heading = heading_of(path, ())
    return heading is not None and heading.field == name and "." not in path
