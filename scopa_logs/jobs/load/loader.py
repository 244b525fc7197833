"""The course of a load: skip the unchanged files, settle what the others lost, store the games."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from scopa_logs.jobs.load import remarks
from scopa_logs.jobs.load.decide import (
    Add,
    Extend,
    Incoming,
    Keep,
    LostGames,
    Match,
    Policy,
    RefusalReason,
    Refuse,
    Replace,
    decide,
    decide_lost,
)
from scopa_logs.jobs.load.file_changes import FileChanges, changes_of
from scopa_logs.jobs.load.matching import Matcher
from scopa_logs.jobs.load.result import LoadResult
from scopa_logs.jobs.progress import Advance, Progress
from scopa_logs.notation.formats import may_be_record
from scopa_logs.notation.options import ReadOptions
from scopa_logs.notation.sources import Source
from scopa_logs.replay.batch import ReplayedPart, replay_files
from scopa_logs.replay.identity import ContentKey
from scopa_logs.replay.problems import Problem
from scopa_logs.store import files, ratings
from scopa_logs.store.catalogue import StoredGame
from scopa_logs.store.connection import Database
from scopa_logs.store.packing import Packed, pack
from scopa_logs.store.writer import Writer
from scopa_logs.support.parallel import Mapper

# Each game comes with its rows, or with None if it is broken.
PackedPart = ReplayedPart[Packed | None]


def load_sources(
    database: Database,
    sources: Sequence[Source],
    options: ReadOptions,
    policy: Policy,
    mapper: Mapper,
    on_problem: Callable[[Problem], None],
    progress: Progress,
) -> LoadResult:
    result = LoadResult()
    # With --replace even an unchanged file is read, since another may have overruled it.
    stored_files = {} if policy is Policy.REPLACE else files.stored_files(database)
    with progress(sum(source.size for source in sources)) as advance:
        to_read = []
        for source in sources:
            known = stored_files.get(files.stored_path(source))
            if known and may_be_record(source) and known.stamp == files.stamp_of(source, options):
                result.unchanged += known.games
                advance(source.size)
            else:
                to_read.append(source)
        if to_read:
            loader = _Loader(Writer(database), options, policy, mapper, result)
            loader.run(to_read, on_problem, advance)
        ratings.refresh(database)
    return result


@dataclass
class _File:
    """One file's state during a load."""

    source: Source
    # The keys of the stored games without ids that it holds, or held.
    member_keys: set[int]
    # By a game's number in the file, from 1: the stored game that has grown into it.
    grown: dict[int, StoredGame] = field(default_factory=dict)
    # It has both lost and gained games, and the user has yet to say why.
    in_doubt: bool = False
    games_read: int = 0
    all_stored: bool = True

    @property
    def path(self) -> str:
        return files.stored_path(self.source)


class _Loader:
    def __init__(
        self,
        writer: Writer,
        options: ReadOptions,
        policy: Policy,
        mapper: Mapper,
        result: LoadResult,
    ) -> None:
        self.writer = writer
        self.options = options
        self.policy = policy
        self.mapper = mapper
        self.result = result
        self.keys_met: set[int] = set()
        self.noticed = remarks.Noticed()

    def run(
        self, sources: Sequence[Source], on_problem: Callable[[Problem], None], advance: Advance
    ) -> None:
        members = files.members_by_path(self.writer.database)
        # For each game, how many files hold it.
        holders = Counter(key for keys in members.values() for key in keys)
        to_load = [_File(source, members[files.stored_path(source)]) for source in sources]

        # First pass. All files are compared before any game is dropped.
        loaded_before = [file for file in to_load if file.member_keys]
        compared = [
            (file, changes_of(parts, file.member_keys, self.writer))
            for file, parts in self._replayed(loaded_before)
        ]
        for file, changes in compared:
            file.grown = changes.grown
            if changes.lost:
                self._settle_lost_games(file, changes, holders)

        # Second pass. The games are replayed again, since a file's may not all fit in memory.
        for file, parts in self._replayed(to_load):
            matcher = Matcher(self.writer)
            for part in parts:
                self._store_part(file, part, matcher, on_problem)
                advance(part.size)
                self.writer.commit_if_due()
            self._remember_if_all_stored(file)
        self.writer.commit()
        self.result.remarks += remarks.closing(self.noticed, self.writer, self.result.added)

    def _replayed(self, to_load: list[_File]) -> Iterator[tuple[_File, Iterator[PackedPart]]]:
        by_source = {file.source: file for file in to_load}
        parts = replay_files(list(by_source), self.options, pack, self.mapper)
        for source, parts_of_file in groupby(parts, key=lambda part: part.source):
            yield by_source[source], parts_of_file

    def _settle_lost_games(self, file: _File, changes: FileChanges, holders: Counter[int]) -> None:
        action = decide_lost(self.policy, bool(changes.gained), changes.has_broken_games)
        if action in (LostGames.RELEASE, LostGames.DROP):
            # The file's list of members starts afresh. The second pass adds those it still holds.
            self.writer.clear_memberships(file.path)
            file.member_keys = set()
            holders.subtract(game.key for game in changes.lost)
        if action is LostGames.DROP:
            self._drop_unless_held(changes.lost, holders)
        elif action is LostGames.ASK:
            file.in_doubt = True
            kept_some = len(file.member_keys) > len(changes.lost)
            self.result.refusals.append(remarks.lost_and_gained(file.source, changes, kept_some))
        elif action is LostGames.MENTION:
            self.result.remarks.append(remarks.only_lost(file.source, changes))

    def _drop_unless_held(self, games: list[StoredGame], holders: Counter[int]) -> None:
        for game in games:
            if holders[game.key]:
                self.result.remarks.append(remarks.held_by_another_file(game))
            else:
                self.writer.drop(game)
                self.result.removed += 1

    def _store_part(
        self, file: _File, part: PackedPart, matcher: Matcher, on_problem: Callable[[Problem], None]
    ) -> None:
        if file_error := self.result.tally.add_part(part):
            on_problem(file_error)
            file.all_stored = False
        for game in part.games:
            self.result.tally.identify_and_count(part.source, game)
            for problem in game.problems:
                on_problem(problem)
            file.games_read += 1
            packed = game.extract
            if packed is None:
                self.result.broken += 1
                file.all_stored = False
            else:
                self._store_game(file, packed, matcher)

    def _store_game(self, file: _File, new: Packed, matcher: Matcher) -> None:
        """Find what the archive has of a game, decide, and act on that."""
        incoming = Incoming(matcher.has_merged_players(new), file.in_doubt)
        old = None if incoming.has_merged_players else self._find_stored(file, new, matcher)
        match = matcher.compare(old, new, old.key in self.keys_met) if old else None

        decision = decide(incoming, match, self.policy)

        if isinstance(decision, Refuse):
            self._refuse(file, new, decision.reason, match)
            return
        content = matcher.content(new)
        if old and old.content == content:
            self._notice_if_coincidence(file, old, new)
        self._note_held(file, self._apply(decision, new, content, old))

    def _find_stored(self, file: _File, new: Packed, matcher: Matcher) -> StoredGame | None:
        if stored := matcher.match_next(new):
            return stored
        # `new` is the latest game to be read, so the count is its number.
        return file.grown.get(file.games_read)

    def _refuse(self, file: _File, new: Packed, reason: RefusalReason, match: Match | None) -> None:
        self.result.refused += 1
        file.all_stored = False
        # A file that is in doubt has had one message for all its games.
        if reason is RefusalReason.MERGED_PLAYERS:
            self.result.refusals.append(remarks.merged_players(new))
        elif reason is RefusalReason.ID_IS_TAKEN and match:
            self.result.refusals.append(remarks.id_is_taken(new, match))

    def _notice_if_coincidence(self, file: _File, old: StoredGame, new: Packed) -> None:
        """A bare result from another file counts as this game, but may be just an equal one."""
        is_bare = not old.has_own_id and not old.prefix_hash
        if is_bare and old.key not in file.member_keys and self.policy is Policy.UNSTATED:
            self.noticed.coincidences.append(remarks.place_of(new))

    def _note_held(self, file: _File, stored: StoredGame) -> None:
        """Remember that this load has met a game, and that this file holds it."""
        self.keys_met.add(stored.key)
        needs_membership = not stored.has_own_id and not file.source.is_stream
        if needs_membership and stored.key not in file.member_keys:
            file.member_keys.add(stored.key)
            self.writer.add_membership(files.Membership(file.path, stored.key))

    def _apply(
        self,
        decision: Add | Extend | Replace | Keep,
        new: Packed,
        content: ContentKey,
        old: StoredGame | None,
    ) -> StoredGame:
        """Carry a decision out, and return the game as it is now stored."""
        if isinstance(decision, Add):
            self.result.added += 1
            return self._add(new, content)
        assert old
        if isinstance(decision, Replace):
            self.result.updated += 1
            self.writer.drop(old)
            return self._add(new, content)
        if isinstance(decision, Extend):
            self.result.updated += 1
            # A generated id follows the content.
            keeps_id = old.has_own_id or old.content == content
            game_id = old.id if keeps_id else self._id_for(new, content)
            return self.writer.rewrite(old, game_id, content, new)
        self.result.unchanged += 1
        if decision.differs:
            self.noticed.differing_records += 1
        return old

    def _add(self, new: Packed, content: ContentKey) -> StoredGame:
        twin = self.writer.catalogue.twin(content, has_own_id=new.own_id is not None)
        stored = self.writer.add(self._id_for(new, content), content, new)
        if twin:
            self.noticed.twins.append(remarks.Twins(new=stored, old=twin))
        return stored

    def _id_for(self, new: Packed, content: ContentKey) -> str:
        return new.own_id or self.writer.catalogue.new_id(content)

    def _remember_if_all_stored(self, file: _File) -> None:
        """Note a file of which every game is stored, so that the next load can skip it."""
        if (
            file.all_stored
            and file.games_read
            and (stamp := files.stamp_of(file.source, self.options))
        ):
            self.writer.add_stored_file(files.StoredFile(file.path, stamp, file.games_read))
