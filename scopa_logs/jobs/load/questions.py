"""The questions that a file's changes raise for the user. docs/archive.md has the table."""

from collections.abc import Set
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from scopa_logs.jobs.load.changes import Changes
from scopa_logs.jobs.load.comparing import ArchiveIndex, Comparison, Games
from scopa_logs.jobs.load.read import ReadFile
from scopa_logs.jobs.load.request import EqualResult, OldGames, Replies
from scopa_logs.notation.input.options import Flag, setting_the_day
from scopa_logs.store.files import KnownFile
from scopa_logs.store.rows import GameInfo


class ReplaceObstacle(Enum):
    """Why `--replace` cannot settle a disagreement."""

    # A game that seems lost may be only mistyped.
    BROKEN_GAMES = auto()
    # The file has both of the games that share an id.
    ID_TWICE = auto()
    # The old game came with another file of this load, so neither is known to be the later.
    BOTH_NEW = auto()


@dataclass
class Disagreement:
    """Where a file and the archive disagree. The dicts are by an entry's index in the file."""

    file: ReadFile
    last: KnownFile | None
    # The lost games that had no id.
    lost: list[GameInfo]
    new: Games
    # For a new entry whose id is taken, the game that has that id.
    clashing: Games
    # For a new entry that is a lost game under another id, that game.
    with_new_ids: Games
    replace_obstacle: ReplaceObstacle | None
    # A `--set` of a date or a time from the last load. New games would get that old value, so
    # `--append` needs a new `--set`.
    remembered_date_flag: Flag | None

    @property
    def old_games(self) -> dict[int, GameInfo]:
        """By key, the games that `--replace` would remove."""
        games = [*self.lost, *self.clashing.values(), *self.with_new_ids.values()]
        return {game.key: game for game in games}

    @property
    def is_question(self) -> bool:
        """A file that has only gained games, or only lost some, raises no question."""
        return bool(self.new and self.old_games)

    def is_open(self, answer: Replies) -> bool:
        if answer.old_games is OldGames.KEEP:
            return bool(self.new and self.remembered_date_flag)
        if answer.old_games is OldGames.REPLACE:
            return self.is_question and self.replace_obstacle is not None
        return self.is_question


class EqualResults(NamedTuple):
    """A file's bare results that may be rematches."""

    file: ReadFile
    # By an entry's index, the stored game that it equals.
    stored: Games
    has_disagreement_too: bool = False


Question = Disagreement | EqualResults


def find_disagreement(compared: Comparison, changes: Changes, moved: Set[int]) -> Disagreement:
    """`moved` has the keys of the lost games that another file now has."""
    file, new, games = compared.file, compared.new, changes.archive.games
    lost = [game for game in compared.lost if game.key not in moved]
    with_ids = {index: entry for index, entry in new.items() if entry.given_id}
    with_new_ids = games.pair(with_ids, lost)

    # Look among the file's lost games first, by given id, since a stored id may have a suffix.
    own = {game.given_id: game for game in lost}
    clashing: Games = {}
    for index, entry in with_ids.items():
        assert entry.given_id
        if other := own.get(entry.given_id) or games.with_id(entry.given_id):
            clashing[index] = other
    accounted_for = {game.key for game in (*with_new_ids.values(), *clashing.values())}
    lost = [game for game in lost if game.given_id is None and game.key not in accounted_for]

    repeated = _with_repeated_ids(with_ids)
    kept = {game.key for game in compared.found.values()}
    replace_obstacle = None
    if repeated or not kept.isdisjoint(accounted_for):
        replace_obstacle = ReplaceObstacle.ID_TWICE
    elif lost and file.has_broken_games:
        replace_obstacle = ReplaceObstacle.BROKEN_GAMES
    elif not changes.added.isdisjoint(accounted_for | {game.key for game in lost}):
        replace_obstacle = ReplaceObstacle.BOTH_NEW
    clashing |= repeated
    remembered_date_flag = setting_the_day(file.remembered_flags)
    return Disagreement(
        file,
        compared.last,
        lost,
        new,
        clashing,
        with_new_ids,
        replace_obstacle,
        remembered_date_flag,
    )


def _with_repeated_ids(new: Games) -> Games:
    """For each entry that repeats an id, the first entry with that id."""
    first: dict[str | None, GameInfo] = {}
    repeated: Games = {}
    for index, entry in new.items():
        if entry.given_id in first:
            repeated[index] = first[entry.given_id]
        else:
            first[entry.given_id] = entry
    return repeated


def find_equal_results(
    compared: Comparison, archive: ArchiveIndex, answer: Replies, moved: Set[int]
) -> EqualResults:
    """The file's bare results that equal a stored game, and may be rematches.

    Usually these are the games that neither the last version nor a related file holds.
    """
    file, last = compared.file, compared.last
    stored = compared.found_outside([*compared.related, last] if last else [])

    if file.is_alone and answer.equal_result is EqualResult.REMATCH and not compared.new:
        # `--separate` for one file with no new game can only mean the results whose home is
        # another file, so take those even if that file is related.
        for index, game in compared.found_outside(files=[]).items():
            paths = {known.path for known in archive.existing_files_holding(game.key)}
            if game.placement.home in paths - {file.path}:
                stored[index] = game
    if answer.old_games is OldGames.KEEP and compared.new and last not in compared.related:
        # `--append` for a file that was reused for another evening: an undated result that equals
        # one of the file's old results may be a rematch.
        for index, game in compared.found_outside(compared.related).items():
            if game.date is None:
                stored[index] = game

    bare = {
        index: game
        for index, game in sorted(stored.items())
        if file.entries[index].is_bare and game.is_bare and game.key not in moved
    }
    return EqualResults(file, bare)
