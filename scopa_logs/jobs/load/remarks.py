"""What a load tells the user: why it refused a game, and what may need a second look."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from scopa_logs.jobs.load.decide import Match
from scopa_logs.jobs.load.file_changes import FileChanges
from scopa_logs.notation.sources import Source
from scopa_logs.replay.identity import Difference
from scopa_logs.store.catalogue import StoredGame
from scopa_logs.store.games import equal_results
from scopa_logs.store.names import look_alikes
from scopa_logs.store.packing import Packed
from scopa_logs.store.writer import Writer
from scopa_logs.support.messages import short_list, tr, tr_noop, tr_plural
from scopa_logs.support.text import quoted

_LOOK_ALIKES_SHOWN = 10
_ID_IS_TAKEN = {
    Difference.PLAYERS: tr_noop("the id {id} belongs to a game with other players"),
    Difference.RULES: tr_noop("the id {id} belongs to a game with other rules"),
    Difference.PLAYS: tr_noop("the id {id} belongs to a game with other plays or another ending"),
    Difference.SCORES: tr_noop("the id {id} belongs to a game with other scores"),
    Difference.DATE: tr_noop("the id {id} belongs to a game with another date"),
}


class Twins(NamedTuple):
    """Two ids with the same plays."""

    new: StoredGame
    old: StoredGame


@dataclass
class Noticed:
    """What is gathered during a load, for one remark of each kind at its end."""

    differing_records: int = 0
    # The places of results that were taken for a stored one from another file.
    coincidences: list[str] = field(default_factory=list)
    twins: list[Twins] = field(default_factory=list)


def place_of(game: Packed) -> str:
    return f"{game.row.source}:{game.row.line}"


def merged_players(game: Packed) -> str:
    return tr("{place}: two of its players were merged by `rename`", place=place_of(game))


def id_is_taken(game: Packed, match: Match) -> str:
    assert match.difference
    cause = tr(_ID_IS_TAKEN[match.difference], id=quoted(game.own_id))
    if match.met_in_this_load:
        remedy = tr("if this is another game, give it its own id")
    else:
        remedy = tr(
            "if this is another game, give it its own id; if it corrects that one, use --replace"
        )
    return f"{place_of(game)}: {cause}: {remedy}"


def held_by_another_file(game: StoredGame) -> str:
    return tr("{game} stays, since another file held it too", game=game.id)


def only_lost(source: Source, changes: FileChanges) -> str:
    return tr_plural(
        "{file} has lost {count:,} game without an id ({ids}). They stay in the archive; "
        "--replace drops them",
        "{file} has lost {count:,} games without an id ({ids}). They stay in the archive; "
        "--replace drops them",
        len(changes.lost),
        file=source.name,
        ids=short_list([game.id for game in changes.lost]),
    )


def lost_and_gained(source: Source, changes: FileChanges, kept_some: bool) -> str:
    """`kept_some` says whether the file still holds any of its earlier games."""
    if kept_some:
        guess = tr("{file} was probably corrected", file=source.name)
    else:
        guess = tr("{file} may have been corrected, or reused", file=source.name)
    evidence = tr_plural(
        "it has lost {count:,} game without an id ({ids}) and gained {gained:,} (at line {lines})",
        "it has lost {count:,} games without an id ({ids}) and gained {gained:,} (at line {lines})",
        len(changes.lost),
        ids=short_list([game.id for game in changes.lost]),
        gained=len(changes.gained),
        lines=short_list([str(line) for line in changes.gained.values()]),
    )
    if changes.has_broken_games:
        remedy = tr("Mend its broken games first, or load it with --append to keep the old ones")
    elif kept_some:
        remedy = tr("Load it with --replace to drop the old games, or --append to keep them")
    else:
        remedy = tr(
            "Load it with --replace to drop the old games, or --append to keep them. "
            "If it was loaded with --rules or --date-order, give those again instead"
        )
    return f"{guess}: {evidence}. {remedy}"


def closing(noticed: Noticed, writer: Writer, games_added: int) -> Iterator[str]:
    """The remarks on a load, once it is committed."""
    if noticed.differing_records:
        yield _on_differing_records(noticed.differing_records)
    if noticed.coincidences:
        yield _on_coincidences(noticed.coincidences)
    # --replace may since have put another game under the older twin's id.
    stored = writer.catalogue.by_key
    if twins := [pair for pair in noticed.twins if stored.get(pair.old.key) == pair.old]:
        yield _on_twins(twins)
    if games_added and (groups := equal_results(writer.database, writer.catalogue.first_new_key)):
        yield tr(
            "games from different files have the same date, players and score ({ids}). "
            "If they are one game, `scopa-logs remove ID` takes one out",
            ids=short_list([" = ".join(ids) for ids in groups]),
        )
    for names in islice(look_alikes(writer.database, writer.names.added), _LOOK_ALIKES_SHOWN):
        yield tr(
            "{new} and {other} look like one person. If so: {command}",
            new=names.new,
            other=names.other,
            command=shlex.join(["scopa-logs", "rename", names.new, names.other]),
        )


def _on_differing_records(count: int) -> str:
    return tr_plural(
        "{count:,} game already stored came with other claims, detail, hands, notes or headings, "
        "or fewer plays. The stored records stand; --replace takes the new ones",
        "{count:,} games already stored came with other claims, detail, hands, notes or headings, "
        "or fewer plays. The stored records stand; --replace takes the new ones",
        count,
    )


def _on_coincidences(places: list[str]) -> str:
    return tr_plural(
        "{count:,} result ({places}) had the date, players and score of one from another file, "
        "and counted as that game. To keep two such games apart, give one an id",
        "{count:,} results ({places}) had the date, players and score of one from another file, "
        "and counted as that game. To keep two such games apart, give one an id",
        len(places),
        places=short_list(places),
    )


def _on_twins(twins: list[Twins]) -> str:
    return tr_plural(
        "{count:,} game now stored under two ids with the same plays ({ids}). "
        "`scopa-logs remove ID` takes one out",
        "{count:,} games now stored under two ids with the same plays ({ids}). "
        "`scopa-logs remove ID` takes one out",
        len(twins),
        ids=short_list([tr("{new} as {old}", new=pair.new.id, old=pair.old.id) for pair in twins]),
    )
