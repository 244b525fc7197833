"""What a load tells the user: why it refused a game, and what may need a second look."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import islice
from typing import NamedTuple

from scopa_logs.jobs.load.decide import Match
from scopa_logs.jobs.load.entries import Entry, ReadFile
from scopa_logs.jobs.load.resemblance import Resemblance
from scopa_logs.notation.options import Flags
from scopa_logs.replay.identity import Difference
from scopa_logs.store.catalogue import StoredGame
from scopa_logs.store.files import KnownFiles
from scopa_logs.store.games import equal_results
from scopa_logs.store.names import Names, look_alikes
from scopa_logs.store.withdrawn import WithdrawnGame
from scopa_logs.store.writer import Writer
from scopa_logs.support.localized import short_date
from scopa_logs.support.messages import short_list, tr, tr_noop, tr_plural
from scopa_logs.support.shell import command_line
from scopa_logs.support.text import quoted

_LOOK_ALIKES_SHOWN = 10
_GAMES_DESCRIBED = 3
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


class Replaced(NamedTuple):
    """A game of an unrelated file, whose id another game has taken."""

    id: str
    source: str


class Resembling(NamedTuple):
    """A new file, and the one that it may be a corrected version of."""

    name: str
    other: Resemblance


@dataclass
class Noticed:
    """What is gathered during a load, for one remark of each kind at its end."""

    # The places of records that say more or less than the stored one.
    differing_records: list[str] = field(default_factory=list)
    # The places of results that were taken for an equal stored one.
    coincidences: list[str] = field(default_factory=list)
    twins: list[Twins] = field(default_factory=list)
    replaced: list[Replaced] = field(default_factory=list)
    resembling: list[Resembling] = field(default_factory=list)
    # By the names of the file that lost them and of the one that has them.
    moved_on: dict[tuple[str, str], list[StoredGame]] = field(default_factory=dict)
    # The names of files that have a game as it was before this load corrected it.
    outdated: set[str] = field(default_factory=set)


def place_of(game: Entry) -> str:
    return f"{game.row.source}:{game.row.line}"


def described(game: StoredGame, names: Names) -> str:
    """Enough to know it by, since a generated id says nothing."""
    players = "/".join(map(names.known_as, game.content.seating_key.split("\n")))
    day = short_date(date.fromisoformat(game.date)) if game.date else None
    return " ".join(filter(None, [f"{game.id}:", players, day]))


def renumbered(game: Entry, stored: StoredGame) -> str:
    return tr(
        "{place}: this game is stored as {id}: if the games were renumbered, use --replace",
        place=place_of(game),
        id=quoted(stored.id),
    )


def merged_players(game: Entry) -> str:
    return tr("{place}: two of its players were merged by `rename`", place=place_of(game))


def id_is_taken(game: Entry, match: Match) -> str:
    assert match.difference
    cause = tr(_ID_IS_TAKEN[match.difference], id=quoted(game.own_id))
    if match.met_in_this_load:
        remedy = tr("if this is another game, give it its own id")
    else:
        remedy = tr(
            "if this is another game, give it its own id; if it corrects that one, use --replace"
        )
    return f"{place_of(game)}: {cause}: {remedy}"


def only_lost(file: ReadFile, lost: Sequence[str]) -> str:
    return tr_plural(
        "{file} has lost {count:,} game without an id ({ids}). It stays in the archive; "
        "--replace drops it",
        "{file} has lost {count:,} games without an id ({ids}). They stay in the archive; "
        "--replace drops them",
        len(lost),
        file=file.source.name,
        ids=short_list(lost, _GAMES_DESCRIBED),
    )


def left_with_ids(file: ReadFile, left: Sequence[StoredGame]) -> str:
    return tr_plural(
        "{file} no longer has the game {ids}. It stays in the archive; "
        "`scopa-logs remove ID` takes it out",
        "{file} no longer has {count:,} games ({ids}). They stay in the archive; "
        "`scopa-logs remove ID` takes one out",
        len(left),
        file=file.source.name,
        ids=_ids(left),
    )


def lacking(file: ReadFile, original: str, games: Sequence[StoredGame]) -> str:
    return tr_plural(
        "{file} looks like a copy of {original}, but lacks {count:,} game ({ids}). "
        "It stays in the archive; `scopa-logs remove ID` takes it out",
        "{file} looks like a copy of {original}, but lacks {count:,} games ({ids}). "
        "They stay in the archive; `scopa-logs remove ID` takes one out",
        len(games),
        file=file.source.name,
        original=original,
        ids=_ids(games),
    )


def reordered(file: ReadFile, count: int) -> str:
    return tr_plural(
        "{count:,} stored game has taken the order that it has in {file}",
        "{count:,} stored games have taken the order that they have in {file}",
        count,
        file=file.source.name,
    )


def stale(file: ReadFile, games: Mapping[int, WithdrawnGame], known_files: KnownFiles) -> str:
    others = {known_files.name_of(game.by) for game in games.values()}
    return tr_plural(
        "{file} has {count:,} game (at line {lines}) that {others} has since corrected or "
        "deleted, and it stays out. To go back to this file, load it alone with --replace",
        "{file} has {count:,} games (at line {lines}) that {others} has since corrected or "
        "deleted, and they stay out. To go back to this file, load it alone with --replace",
        len(games),
        file=file.source.name,
        others=short_list(sorted(others)),
        lines=_lines(file, games),
    )


def on_remembered_flags(readings: Sequence[tuple[str, Flags]]) -> Iterator[str]:
    """Each is a file's name, and the flags that were not given this time."""
    names_by_flags = defaultdict(list)
    for name, flags in readings:
        names_by_flags[flags].append(name)
    for flags, names in names_by_flags.items():
        yield tr_plural(
            "{files} was read as before, with {flags}",
            "{files} were read as before, with {flags}",
            len(names),
            files=short_list(names),
            flags=command_line([word for flag in flags for word in (f"--{flag.name}", flag.value)]),
        )


class Doubt(NamedTuple):
    """A file that has lost some games and gained others."""

    file: ReadFile
    # As `described` gives them.
    lost: Sequence[str]
    # Their indexes.
    gained: Sequence[int]
    # Whether the file still has any stored game.
    kept_some: bool
    # The names of the other files that had the lost games.
    originals: Sequence[str]
    # Whether this same load took them from there.
    is_between_new_files: bool


def in_doubt(doubt: Doubt) -> str:
    name = doubt.file.source.name
    if doubt.originals:
        guess = tr(
            "{file} looks like another version of {original}",
            file=name,
            original=short_list(doubt.originals),
        )
    elif doubt.kept_some:
        guess = tr("{file} was probably corrected", file=name)
    else:
        guess = tr("{file} may have been corrected, or reused", file=name)
    evidence = tr_plural(
        "it has lost {count:,} game ({ids}) and gained {gained:,} (at line {lines})",
        "it has lost {count:,} games ({ids}) and gained {gained:,} (at line {lines})",
        len(doubt.lost),
        ids=short_list(doubt.lost, _GAMES_DESCRIBED),
        gained=len(doubt.gained),
        lines=_lines(doubt.file, doubt.gained),
    )
    if doubt.file.has_broken_games:
        remedy = tr("Mend its broken games first, or load it with --append to keep the old ones")
    elif doubt.is_between_new_files:
        remedy = tr(
            "If this one is right, load it alone with --replace. If the other is, take this one "
            "out of the folder. If both are, use --append"
        )
    else:
        remedy = tr("Load it with --replace to drop the old games, or --append to keep them")
    return f"{guess}: {evidence}. {remedy}"


def _lines(file: ReadFile, indexes: Iterable[int]) -> str:
    """In a workbook, each with its tab."""
    rows = [file.entries[index].row for index in indexes]
    return short_list([f"{row.line}{row.source.removeprefix(file.source.name)}" for row in rows])


def _ids(games: Sequence[StoredGame]) -> str:
    return short_list([game.id for game in games])


def closing(noticed: Noticed, writer: Writer, games_added: int) -> Iterator[str]:
    """The remarks on a load, once it is committed."""
    for (former, holder), games in noticed.moved_on.items():
        yield _on_moved_games(former, holder, games)
    if noticed.replaced:
        yield _on_replaced(noticed.replaced)
    yield from _on_resembling(noticed.resembling)
    if noticed.outdated:
        yield _on_outdated(sorted(noticed.outdated))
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
            command=command_line(["scopa-logs", "rename", names.new, names.other]),
        )


def _on_moved_games(former: str, holder: str, games: list[StoredGame]) -> str:
    return tr_plural(
        "{count:,} game that {former} has lost ({ids}) stays, since {holder} holds it",
        "{count:,} games that {former} has lost ({ids}) stay, since {holder} holds them",
        len(games),
        former=former,
        holder=holder,
        ids=_ids(games),
    )


def _on_replaced(replaced: list[Replaced]) -> str:
    return tr_plural(
        "{count:,} game from another file ({ids}) gave way to one with the same id. "
        "If they are two games, run `scopa-logs undo` and give one another id",
        "{count:,} games from other files ({ids}) gave way to ones with the same ids. "
        "If they are different games, run `scopa-logs undo` and give them other ids",
        len(replaced),
        ids=short_list([tr("{id} of {file}", id=game.id, file=game.source) for game in replaced]),
    )


def _on_resembling(files: list[Resembling]) -> Iterator[str]:
    pairs = [
        tr("{new} like {old}", new=file.name, old=file.other.file.name)
        for file in files
        if len(file.other.games) > 1
    ]
    if pairs:
        yield tr(
            "new games are much like stored ones, row for row ({files}), and all are kept. If the "
            "new file is a correction, run `scopa-logs undo` and load it alone with --replace",
            files=short_list(pairs),
        )
    pairs = [
        tr("{new} like {old}", new=file.name, old=file.other.games[0].id)
        for file in files
        if len(file.other.games) == 1
    ]
    if pairs:
        yield tr(
            "a new game is much like a stored one ({games}), and both are kept. If it is a "
            "correction, `scopa-logs remove ID` takes the old one out",
            games=short_list(pairs),
        )


def _on_outdated(names: list[str]) -> str:
    return tr_plural(
        "{files} still has the old games. Loading it again will not bring them back",
        "{files} still have the old games. Loading them again will not bring those back",
        len(names),
        files=short_list(names),
    )


def _on_differing_records(places: list[str]) -> str:
    return tr_plural(
        "{count:,} game already stored came with other claims, detail, hands, notes or headings, "
        "or fewer plays ({places}). The stored record stands; --replace takes the new one",
        "{count:,} games already stored came with other claims, detail, hands, notes or headings, "
        "or fewer plays ({places}). The stored records stand; --replace takes the new ones",
        len(places),
        places=short_list(places),
    )


def _on_coincidences(places: list[str]) -> str:
    return tr_plural(
        "{count:,} result ({places}) had the date, players and score of one that is stored, and "
        "counted as that game. To keep two such games apart, give one an id, or each a time",
        "{count:,} results ({places}) had the date, players and score of one that is stored, and "
        "counted as that game. To keep two such games apart, give one an id, or each a time",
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
