"""What a load will do. This opens no file and writes nothing."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from scopa_logs.jobs.load import changes
from scopa_logs.jobs.load.changes import Changes
from scopa_logs.jobs.load.comparing import ArchiveIndex, Known, compare, without_repeats
from scopa_logs.jobs.load.questions import (
    Disagreement,
    Question,
    find_disagreement,
    find_equal_results,
)
from scopa_logs.jobs.load.read import ReadFile
from scopa_logs.jobs.load.request import EqualResult, Fates, OldGames, Replies
from scopa_logs.store.files import KnownFile
from scopa_logs.store.rows import GameInfo, only_adds_headings, say_the_same
from scopa_logs.support.text import fold


@dataclass
class FileOutcome:
    """What the user is to be told of one file."""

    file: ReadFile
    last: KnownFile | None
    questions: list[Question] = field(default_factory=list)
    is_stored: bool = False
    # The stored games that go, and its new games.
    gone: list[GameInfo] = field(default_factory=list)
    new: list[GameInfo] = field(default_factory=list)
    # The games that it has lost and that stay: without ids, with ids, and in other files.
    lost: list[GameInfo] = field(default_factory=list)
    lost_with_ids: list[GameInfo] = field(default_factory=list)
    moved: list[GameInfo] = field(default_factory=list)
    # Its records that say something else than the stored ones: those that won, and the others.
    overruling: list[GameInfo] = field(default_factory=list)
    differing: list[GameInfo] = field(default_factory=list)
    # Its results that count as equal stored ones, though no question has shown them: those of
    # another file, and those that it had itself before it was reused.
    taken_as_same: list[GameInfo] = field(default_factory=list)
    taken_as_kept: list[GameInfo] = field(default_factory=list)
    rematches: int = 0
    # Its games that stay out: as removed, or since `rename` has made two of their players one.
    taken_out: int = 0
    with_merged_players: list[GameInfo] = field(default_factory=list)
    reordered: int = 0


class Vanished(NamedTuple):
    file: KnownFile
    # A new file in its folder.
    beside: ReadFile


@dataclass
class Plan:
    changes: Changes
    fates: Fates = field(default_factory=Fates)
    outcomes: list[FileOutcome] = field(default_factory=list)
    vanished: list[Vanished] = field(default_factory=list)

    @property
    def questions(self) -> list[Question]:
        return [question for outcome in self.outcomes for question in outcome.questions]

    @cached_property
    def has_open_disagreement(self) -> bool:
        return any(isinstance(question, Disagreement) for question in self.questions)


def plan(files: Sequence[ReadFile], known: Known, answers: Mapping[str, Replies]) -> Plan:
    """`answers` is by a file's path."""
    planned = Plan(Changes(known))
    archive = planned.changes.archive
    distinct = []
    for file in files:
        entries = without_repeats(file.entries, known.names, known.events_of)
        distinct.append(replace(file, entries=entries, repeats=len(file.entries) - len(entries)))

    in_order, moved = _order_and_moves(distinct, archive)
    planners = []
    for file in in_order:
        planner = _FilePlanner(file, answers[file.path], planned, known, moved)
        planner.run()
        planners.append(planner)
    # Only now is it known which files still have which games.
    at_home = changes.keys_by_home(archive)
    for planner in planners:
        if planner.outcome.is_stored:
            planner.outcome.reordered = changes.arrange(planner.listing, at_home, planned.changes)
    for vanished in list(_vanished_files(planned, known)):
        planned.vanished.append(vanished)
        planned.changes.put_file(vanished.file._replace(was_missed=True))
    return planned


def _order_and_moves(
    files: list[ReadFile], archive: ArchiveIndex
) -> tuple[list[ReadFile], set[int]]:
    """The order in which to take the files, and the keys of games that leave one for another.

    New paths that add nothing go first, the longest ahead: they are copies of what was. Known
    paths follow, so that any other new file meets its last version as that is now.
    """
    if len(files) < 2 or not archive.files:
        return files, set()
    copies: list[ReadFile] = []
    known: list[ReadFile] = []
    others: list[ReadFile] = []
    left: set[int] = set()
    entered: set[int] = set()
    for file in files:
        compared = compare(file, archive)
        if own := archive.files.get(file.path):
            known.append(file)
        else:
            (others if compared.new else copies).append(file)
        arrivals = compared.found_elsewhere([own] if own else compared.related)
        entered.update(game.key for game in arrivals.values())
        left.update(game.key for game in compared.lost)
    copies.sort(key=lambda file: len(file.entries), reverse=True)
    return [*copies, *known, *others], left & entered


class _FilePlanner:
    def __init__(
        self, file: ReadFile, answer: Replies, planned: Plan, known: Known, moved: set[int]
    ) -> None:
        self.file, self.answer, self.known = file, answer, known
        self.changes, self.fates = planned.changes, planned.fates
        self.compared = compared = compare(file, self.changes.archive, answer.restore)
        self.outcome = FileOutcome(file, compared.last)
        planned.outcomes.append(self.outcome)
        self.listing = changes.Listing(file.path)
        self.replaces = answer.old_games is OldGames.REPLACE
        # Among other files, one that says nothing new is not what `--replace` was meant for.
        self.overrules = self.replaces and (file.is_alone or not compared.says_nothing_new)

        # By index, the keys that its restored games had.
        self.restored = {
            index: game.key
            for index, game in compared.found.items()
            if answer.restore and game.is_removed and game.key not in self.changes.taken_out
        }
        self.equal = find_equal_results(compared, self.changes.archive, answer, moved)
        compared.count_as_new(self.restored)
        if answer.equal_result is EqualResult.REMATCH:
            compared.count_as_new(self.equal.stored)
            self.outcome.rematches = len(self.equal.stored)
        # The keys of its lost games that are now another file's.
        self.moved = {game.key for game in compared.lost if game.key in moved}
        self.moved |= compared.moved_earlier(self.changes.archive)
        self.disagreement = find_disagreement(compared, self.changes, self.moved)

    def run(self) -> None:
        in_question = self._ask()
        if self.outcome.questions and not self.answer.stores_the_rest:
            self.fates.refused += len(self.file.entries) + self.file.repeats
            self._let_go_of_moved_games()
            return
        self.outcome.is_stored = True
        self.fates.unchanged += self.file.repeats
        if self.replaces and (self.compared.new or self.overrules):
            self._take_out()
        keys = []
        for index, entry in enumerate(self.file.entries):
            if index in in_question:
                self.fates.refused += 1
            elif game := self._store(index, entry):
                keys.append(game.key)
        self._respell()
        self._remember(keys, self._settle_lost())

    def _ask(self) -> set[int]:
        """Note the open questions. Returns the indexes of the games that they are about."""
        disagreement, outcome = self.disagreement, self.outcome
        in_question: set[int] = set()
        if disagreement.is_open(self.answer):
            outcome.questions.append(disagreement)
            about_ids = disagreement.clashing | disagreement.renamed
            in_question.update(disagreement.new if disagreement.lost else about_ids)
        equal, entries = self.equal.stored, self.file.entries
        if self.answer.equal_result is EqualResult.SAME_GAME:
            held = self.compared.held
            outcome.taken_as_kept = [entries[i] for i, game in equal.items() if game.key in held]
        elif self.answer.equal_result is None and not self.compared.new:
            outcome.taken_as_same = [entries[index] for index in equal]
        elif self.answer.equal_result is None and equal:
            outcome.questions.append(self.equal._replace(is_second=disagreement.is_question))
            in_question.update(equal)
        return in_question

    def _let_go_of_moved_games(self) -> None:
        """When the answer comes, their new file may be skipped, and they would seem lost."""
        last = self.compared.last
        if last and self.moved:
            keys = [key for key in last.keys if key not in self.moved]
            lost_keys = [key for key in last.lost_keys if key not in self.moved]
            self.changes.put_file(last._replace(keys=keys, lost_keys=lost_keys))

    def _take_out(self) -> None:
        disagreement = self.disagreement
        if disagreement.no_replacing:
            return
        self.outcome.gone = list(disagreement.old_games.values())
        for game in self.outcome.gone:
            self.changes.take_out(game)
        successors = len(disagreement.clashing | disagreement.renamed)
        self.fates.removed += max(len(self.outcome.gone) - successors, 0)

    def _store(self, index: int, entry: GameInfo) -> GameInfo | None:
        """Returns the game that the file now holds for this record."""
        game = self.compared.found.get(index)
        if game is None:
            return self._add(index, entry)
        if game.is_removed:
            self.fates.taken_out += 1
            self.outcome.taken_out += 1
        else:
            self._meet_again(game, entry)
        return game

    def _add(self, index: int, entry: GameInfo) -> GameInfo | None:
        players = {fold(self.known.names.known_as(name)) for name in entry.players}
        if len(players) < len(entry.players):
            self.fates.refused += 1
            self.outcome.with_merged_players.append(entry)
            return None
        game = self.changes.add(entry, self.restored.get(index))
        self.outcome.new.append(game)
        self.listing.lines[game.key] = entry.placement
        renamed = self.disagreement.renamed.get(index)
        if self.replaces and (renamed or index in self.disagreement.clashing):
            self.fates.updated += 1
            is_graded = renamed and renamed.key not in self.changes.ungraded
            if renamed and is_graded and self._say_the_same(renamed, entry):
                self.changes.grades_from[game.key] = renamed.key
        else:
            self.fates.added += 1
        return game

    def _meet_again(self, game: GameInfo, entry: GameInfo) -> None:
        """A record of a stored game. Only a longer one may alter a game of another file."""
        compared = self.compared
        is_held = game.key in compared.held
        is_own = is_held and game.placement.home in compared.paths
        says_the_same = self._say_the_same(game, entry)
        takes_it = True
        if says_the_same:
            may_respell = (is_own and not compared.is_copy) or (is_held and self.overrules)
            takes_it = may_respell and _differ_in_capitals(game, entry)
        elif not self._adds_to(game, entry, is_own):
            takes_it = self.overrules and (is_held or entry.given_id is not None)
            (self.outcome.overruling if takes_it else self.outcome.differing).append(entry)

        is_as_stored = says_the_same or takes_it
        self.listing.lines[game.key] = entry.placement if is_as_stored else game.placement
        if takes_it:
            self.fates.updated += 1
            self.changes.rewrite(game, entry, keeps_grades=says_the_same)
            return
        self.fates.unchanged += 1
        has_shifted = (
            is_own and not compared.is_copy and game.placement.line != entry.placement.line
        )
        if game.is_irregular and says_the_same and has_shifted:
            # Its breaches have line numbers too.
            self.changes.rewrite(game, entry, keeps_grades=True)

    def _say_the_same(self, game: GameInfo, entry: GameInfo) -> bool:
        if game.record_hash == entry.record_hash:
            return True
        events_of = self.known.events_of
        return say_the_same(events_of(game), events_of(entry), list(game.players))

    def _adds_to(self, game: GameInfo, entry: GameInfo, is_own: bool) -> bool:
        """Whether it has more plays, or gives the file's own bare result a time or an event."""
        if self.changes.archive.games.goes_further(game, entry):
            return True
        if not (is_own and game.is_bare) or game.occasion == entry.occasion:
            return False
        events_of = self.known.events_of
        return only_adds_headings(events_of(game), events_of(entry), list(game.players))

    def _respell(self) -> None:
        """Follow a file that has corrected the capitals of a name wherever it had that name."""
        known_as = self.known.names.known_as
        written = {name for entry in self.file.entries for name in entry.written_players}
        found = self.compared.found.values()
        changed = [*self.outcome.gone, *(g for g in found if g.key in self.changes.rewritten)]
        dropped = {name for game in changed for name in game.written_players} - written
        corrected = set(map(fold, dropped))
        for name in sorted(written):
            player = known_as(name)
            if player in written or fold(player) != fold(name):
                continue
            if fold(name) in corrected or player not in self.changes.archive.players:
                self.changes.respelled[player] = name

    def _settle_lost(self) -> list[int]:
        """Returns the keys of the lost games that go on counting as the file's."""
        compared, outcome = self.compared, self.outcome
        outcome.moved = [game for game in compared.lost if game.key in self.moved]
        if self.answer.old_games is OldGames.KEEP or compared.is_copy:
            return []
        found = {game.key for game in compared.found.values()}
        unsettled = compared.held - found - self.moved - {game.key for game in outcome.gone}
        if self.file.has_broken_games:
            # Any of them may be one of those.
            return sorted(unsettled - set(self.restored.values()))
        for game in compared.lost:
            if game.key in unsettled:
                (outcome.lost_with_ids if game.given_id else outcome.lost).append(game)
        return sorted(game.key for game in outcome.lost)

    def _remember(self, keys: list[int], lost_keys: list[int]) -> None:
        file, last, outcome = self.file, self.compared.last, self.outcome
        if last and last.path != file.path and not last.exists:
            self.changes.forget_file(last.path)
        self.changes.put_file(
            KnownFile(
                path=file.path,
                name=file.name,
                keys=keys,
                lost_keys=lost_keys,
                checksum=file.checksum,
                flags=file.options.flags,
                games=len(file.entries) + file.repeats,
                taken_out=outcome.taken_out,
                is_whole=len(keys) == len(file.entries) and not file.has_broken_games,
                exists=not file.source.is_stream,
            )
        )
        if outcome.new or outcome.gone or outcome.overruling:
            self.listing.succeeds.update(known.path for known in self.compared.related)


def _differ_in_capitals(game: GameInfo, entry: GameInfo) -> bool:
    old, new = list(game.written_players), list(entry.written_players)
    return old != new and list(map(fold, old)) == list(map(fold, new))


def _vanished_files(planned: Plan, known: Known) -> Iterator[Vanished]:
    """One of them may be what a new file was, before every game in it was corrected."""
    archive = planned.changes.archive
    known_paths = {file.path for file in known.files}
    new_by_folder = {
        Path(outcome.file.path).parent: outcome.file
        for outcome in planned.outcomes
        if outcome.is_stored
        and outcome.file.path not in known_paths
        and not outcome.file.source.is_stream
    }
    for file in archive.files.values():
        if file.exists or file.was_missed:
            continue
        beside = new_by_folder.get(Path(file.path).parent)
        if beside and any(
            archive.holders(game.key) == {file.path} for game in archive.games_of(file)
        ):
            yield Vanished(file, beside)
