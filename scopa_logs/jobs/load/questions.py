"""What a file's changes leave for a person to say. docs/archive.md has the table."""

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


class NoReplacing(Enum):
    """Why `--replace` is no answer."""

    # A lost game may be only hidden by a typing slip.
    BROKEN_GAMES = auto()
    # The file has both games.
    ID_TWICE = auto()
    # The old game came with another file of this load, and the order of two names decides nothing.
    BOTH_NEW = auto()


@dataclass
class Disagreement:
    """Where a file and the archive disagree. The dicts are by a game's index in the file."""

    file: ReadFile
    last: KnownFile | None
    # The games that it no longer has, and that had no id.
    lost: list[GameInfo]
    new: Games
    # The other games that have the ids of new ones.
    clashing: Games
    # The games of its last version that it now has under new ids.
    renamed: Games
    no_replacing: NoReplacing | None
    # A remembered `--set` of a date or a time, with which nothing may be appended.
    old_date: Flag | None

    @property
    def old_games(self) -> dict[int, GameInfo]:
        """By key, those that `--replace` takes out."""
        games = [*self.lost, *self.clashing.values(), *self.renamed.values()]
        return {game.key: game for game in games}

    @property
    def is_question(self) -> bool:
        """A file that has only gained games, or only lost some, raises none."""
        return bool(self.new and self.old_games)

    def is_open(self, answer: Replies) -> bool:
        if answer.old_games is OldGames.KEEP:
            return bool(self.new and self.old_date)
        if answer.old_games is OldGames.REPLACE:
            return self.is_question and self.no_replacing is not None
        return self.is_question


class EqualResults(NamedTuple):
    """A file's bare results that may be rematches."""

    file: ReadFile
    # By index, the stored games that they equal.
    stored: Games
    # Whether the file raises the other question too.
    is_second: bool = False


Question = Disagreement | EqualResults


def find_disagreement(compared: Comparison, changes: Changes, moved: Set[int]) -> Disagreement:
    """`moved` has the keys of the games that leave one file of this load for another."""
    file, new, games = compared.file, compared.new, changes.archive.games
    lost = [game for game in compared.lost if game.key not in moved]
    with_ids = {index: entry for index, entry in new.items() if entry.given_id}
    renamed = games.pair(with_ids, lost)

    # The file's own game comes first, whose stored id may have a suffix.
    own = {game.given_id: game for game in lost}
    clashing: Games = {}
    for index, entry in with_ids.items():
        assert entry.given_id
        if other := own.get(entry.given_id) or games.with_id(entry.given_id):
            clashing[index] = other
    accounted_for = {game.key for game in (*renamed.values(), *clashing.values())}
    lost = [game for game in lost if game.given_id is None and game.key not in accounted_for]

    repeated = _with_repeated_ids(with_ids)
    kept = {game.key for game in compared.found.values()}
    no_replacing = None
    if repeated or not kept.isdisjoint(accounted_for):
        no_replacing = NoReplacing.ID_TWICE
    elif lost and file.has_broken_games:
        no_replacing = NoReplacing.BROKEN_GAMES
    elif not changes.added.isdisjoint(accounted_for | {game.key for game in lost}):
        no_replacing = NoReplacing.BOTH_NEW
    clashing |= repeated
    old_date = setting_the_day(file.remembered_flags)
    return Disagreement(file, compared.last, lost, new, clashing, renamed, no_replacing, old_date)


def _with_repeated_ids(new: Games) -> Games:
    """For each game whose id an earlier one has, that earlier one."""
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
    file, last = compared.file, compared.last
    stored = compared.found_elsewhere([*compared.related, last] if last else [])

    if file.is_alone and answer.equal_result is EqualResult.REMATCH and not compared.new:
        # Nothing else can be meant than the results that came from other files, related or not.
        for index, game in compared.found_elsewhere([]).items():
            homes = {known.path for known in archive.files_with(game.key)} - {file.path}
            if game.placement.home in homes:
                stored[index] = game
    if answer.old_games is OldGames.KEEP and compared.new and last not in compared.related:
        # The file was reused, and no date tells one evening's results from the next one's.
        for index, game in compared.found_elsewhere(compared.related).items():
            if game.date is None:
                stored[index] = game

    bare = {
        index: game
        for index, game in sorted(stored.items())
        if file.entries[index].is_bare and game.is_bare and game.key not in moved
    }
    return EqualResults(file, bare)
