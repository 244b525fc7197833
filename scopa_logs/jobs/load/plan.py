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
from scopa_logs.store.rows import GameInfo, only_adds_to_header, say_the_same
from scopa_logs.support.text import fold


@dataclass
class FileOutcome:
    """What the user is to be told of one file."""

    file: ReadFile
    last: KnownFile | None
    questions: list[Question] = field(default_factory=list)
    is_stored: bool = False
    # The stored games that `--replace` removes.
    replaced: list[GameInfo] = field(default_factory=list)
    new: list[GameInfo] = field(default_factory=list)
    # Lost games without ids, which stay until the user gives `--replace`.
    lost: list[GameInfo] = field(default_factory=list)
    # Lost games with ids, which stay even then, because apps rotate their logs.
    lost_with_ids: list[GameInfo] = field(default_factory=list)
    # Lost games that another file now has.
    moved: list[GameInfo] = field(default_factory=list)
    # Entries that differ from their games' stored records, as in a note or a claim.
    differing_and_stored: list[GameInfo] = field(default_factory=list)
    differing_and_ignored: list[GameInfo] = field(default_factory=list)
    # Entries counted, without asking, as the stored games whose bare results they equal.
    equal_to_other_files: list[GameInfo] = field(default_factory=list)
    equal_to_last_version: list[GameInfo] = field(default_factory=list)
    # How many results `--separate` has counted as new games.
    rematches: int = 0
    # How many entries are left out because their games were removed earlier.
    still_removed: int = 0
    # Entries that are refused because `rename` has made two of their players one.
    with_merged_players: list[GameInfo] = field(default_factory=list)
    # How many stored games have changed place in the order of play.
    reordered: int = 0


class Vanished(NamedTuple):
    file: KnownFile
    # A new file in the same folder.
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
    home_keys = changes.keys_by_home(archive)
    for planner in planners:
        if planner.outcome.is_stored:
            planner.outcome.reordered = changes.arrange(planner.listing, home_keys, planned.changes)
    for vanished in list(_vanished_files(planned, known)):
        planned.vanished.append(vanished)
        planned.changes.put_file(vanished.file._replace(was_missed=True))
    return planned


def _order_and_moves(
    files: list[ReadFile], archive: ArchiveIndex
) -> tuple[list[ReadFile], set[int]]:
    """The order in which to take the files, and the keys of games that leave one for another.

    New paths that add no game go first, longest first: they are copies of the old versions. Known
    paths follow, so that any other new file is compared with an up-to-date last version.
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
        arrivals = compared.found_outside([own] if own else compared.related)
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
        self.has_replace_flag = answer.old_games is OldGames.REPLACE
        # When several files are loaded, an unchanged file or a copy must not overwrite stored
        # records: the user meant `--replace` for a file that has changed.
        self.may_overwrite = self.has_replace_flag and (
            file.is_alone or not compared.is_unchanged_or_copy
        )

        # By an entry's index, the key of the removed game that `--restore` brings back.
        self.restored = {
            index: game.key
            for index, game in compared.found.items()
            if answer.restore and game.is_removed and game.key not in self.changes.removed
        }
        self.equal = find_equal_results(compared, self.changes.archive, answer, moved)
        compared.count_as_new(self.restored)
        if answer.equal_result is EqualResult.REMATCH:
            compared.count_as_new(self.equal.stored)
            self.outcome.rematches = len(self.equal.stored)
        # The keys of the lost games that another file now has.
        self.moved = {game.key for game in compared.lost if game.key in moved}
        self.moved |= compared.already_in_other_files(self.changes.archive)
        self.disagreement = find_disagreement(compared, self.changes, self.moved)

    def run(self) -> None:
        in_question = self._note_questions()
        if self.outcome.questions and not self.answer.stores_the_rest:
            self.fates.refused += len(self.file.entries) + self.file.repeats
            self._drop_moved_games()
            return
        self.outcome.is_stored = True
        self.fates.unchanged += self.file.repeats
        if self.has_replace_flag and (self.compared.new or self.may_overwrite):
            self._remove_old_games()
        keys = []
        for index, entry in enumerate(self.file.entries):
            if index in in_question:
                self.fates.refused += 1
            elif game := self._store(index, entry):
                keys.append(game.key)
        self._correct_capitals()
        self._remember_file(keys, self._report_lost_games())

    def _note_questions(self) -> set[int]:
        """Note the open questions. Returns the indexes of the games that they are about."""
        disagreement, outcome = self.disagreement, self.outcome
        in_question: set[int] = set()
        if disagreement.is_open(self.answer):
            outcome.questions.append(disagreement)
            about_ids = disagreement.clashing | disagreement.with_new_ids
            in_question.update(disagreement.new if disagreement.lost else about_ids)
        equal, entries = self.equal.stored, self.file.entries
        if self.answer.equal_result is EqualResult.SAME_GAME:
            outcome.equal_to_last_version = [
                entries[index] for index, game in equal.items() if game.key in self.compared.held
            ]
        elif self.answer.equal_result is None and not self.compared.new:
            outcome.equal_to_other_files = [entries[index] for index in equal]
        elif self.answer.equal_result is None and equal:
            question = self.equal._replace(has_disagreement_too=disagreement.is_question)
            outcome.questions.append(question)
            in_question.update(equal)
        return in_question

    def _drop_moved_games(self) -> None:
        """Drop the moved games from this refused file's last version now.

        The next load may skip the file that they moved to as unchanged, and they would seem lost.
        """
        last = self.compared.last
        if last and self.moved:
            keys = [key for key in last.keys if key not in self.moved]
            lost_keys = [key for key in last.lost_keys if key not in self.moved]
            self.changes.put_file(last._replace(keys=keys, lost_keys=lost_keys))

    def _remove_old_games(self) -> None:
        disagreement = self.disagreement
        if disagreement.replace_obstacle:
            return
        self.outcome.replaced = list(disagreement.old_games.values())
        for game in self.outcome.replaced:
            self.changes.remove(game)
        # A game that is replaced under the same id or a new one counts as updated instead.
        updated = len(disagreement.clashing | disagreement.with_new_ids)
        self.fates.removed += max(len(self.outcome.replaced) - updated, 0)

    def _store(self, index: int, entry: GameInfo) -> GameInfo | None:
        """Returns the game that the file now holds for the entry, or None if it is refused."""
        game = self.compared.found.get(index)
        if game is None:
            return self._add(index, entry)
        if game.is_removed:
            self.fates.still_removed += 1
            self.outcome.still_removed += 1
        else:
            self._update_or_keep(game, entry)
        return game

    def _add(self, index: int, entry: GameInfo) -> GameInfo | None:
        players = {fold(self.known.names.known_as(name)) for name in entry.players}
        if len(players) < len(entry.players):
            self.fates.refused += 1
            self.outcome.with_merged_players.append(entry)
            return None
        game = self.changes.add(entry, self.restored.get(index))
        self.outcome.new.append(game)
        self.listing.placements[game.key] = entry.placement
        under_old_id = self.disagreement.with_new_ids.get(index)
        if self.has_replace_flag and (under_old_id or index in self.disagreement.clashing):
            self.fates.updated += 1
            if under_old_id and self._grades_still_apply(under_old_id, entry):
                self.changes.grades_from[game.key] = under_old_id.key
        else:
            self.fates.added += 1
        return game

    def _grades_still_apply(self, game: GameInfo, entry: GameInfo) -> bool:
        return game.key not in self.changes.ungraded and self._say_the_same(game, entry)

    def _update_or_keep(self, game: GameInfo, entry: GameInfo) -> None:
        """Decide whether an entry replaces the stored record of its game."""
        compared = self.compared
        is_held = game.key in compared.held
        is_home = is_held and game.placement.home in compared.paths
        is_original = is_home and not compared.is_copy
        says_the_same = self._say_the_same(game, entry)
        if says_the_same:
            may_respell = is_original or (is_held and self.may_overwrite)
            rewrites = may_respell and _differ_in_capitals(game, entry)
        elif self._adds_to(game, entry, is_home) or self._gains_stage(game, entry, is_original):
            rewrites = True
        elif self.may_overwrite and (is_held or entry.given_id is not None):
            rewrites = True
            self.outcome.differing_and_stored.append(entry)
        else:
            rewrites = False
            self.outcome.differing_and_ignored.append(entry)

        # A game's source and line must point at a record that says what the archive says.
        matching = entry if says_the_same or rewrites else game
        self.listing.placements[game.key] = matching.placement
        if rewrites:
            self.fates.updated += 1
            self.changes.rewrite(game, entry, keeps_grades=says_the_same)
            return
        self.fates.unchanged += 1
        has_shifted = is_original and game.placement.line != entry.placement.line
        if game.is_irregular and says_the_same and has_shifted:
            # The game's breaches are stored with line numbers, which have shifted too.
            self.changes.rewrite(game, entry, keeps_grades=True)

    def _say_the_same(self, game: GameInfo, entry: GameInfo) -> bool:
        if game.record_hash == entry.record_hash:
            return True
        events_of = self.known.events_of
        return say_the_same(events_of(game), events_of(entry), list(game.players))

    def _adds_to(self, game: GameInfo, entry: GameInfo, is_home: bool) -> bool:
        """Whether the entry goes further, or only adds to the occasion in a bare game's home."""
        if self.changes.archive.games.goes_further(game, entry):
            return True
        if not (is_home and game.is_bare) or game.occasion == entry.occasion:
            return False
        events_of = self.known.events_of
        return only_adds_to_header(events_of(game), events_of(entry), list(game.players))

    def _gains_stage(self, game: GameInfo, entry: GameInfo, is_original: bool) -> bool:
        """Whether the game's own file now gives it a stage, whose cell was kept as a stray one."""
        is_same_game = game.digest == entry.digest
        return is_original and is_same_game and entry.stage is not None and game.stage is None

    def _correct_capitals(self) -> None:
        """Respell a player if the file has corrected the name's capitals everywhere."""
        known_as = self.known.names.known_as
        written = {name for entry in self.file.entries for name in entry.written_players}
        found = self.compared.found.values()
        rewritten = [game for game in found if game.key in self.changes.rewritten]
        changed = [*self.outcome.replaced, *rewritten]
        dropped = {name for game in changed for name in game.written_players} - written
        corrected = set(map(fold, dropped))
        for name in sorted(written):
            player = known_as(name)
            if player in written or fold(player) != fold(name):
                continue
            if fold(name) in corrected or player not in self.changes.archive.players:
                self.changes.respelled[player] = name

    def _report_lost_games(self) -> list[int]:
        """Returns the keys of the lost games that the file goes on holding."""
        compared, outcome = self.compared, self.outcome
        outcome.moved = [game for game in compared.lost if game.key in self.moved]
        if self.answer.old_games is OldGames.KEEP or compared.is_copy:
            return []
        found = {game.key for game in compared.found.values()}
        replaced = {game.key for game in outcome.replaced}
        unsettled = compared.held - found - self.moved - replaced
        if self.file.has_broken_games:
            # A game that seems lost may be one of the broken games, so keep all and report none.
            return sorted(unsettled - set(self.restored.values()))
        for game in compared.lost:
            if game.key in unsettled:
                (outcome.lost_with_ids if game.given_id else outcome.lost).append(game)
        return sorted(game.key for game in outcome.lost)

    def _remember_file(self, keys: list[int], lost_keys: list[int]) -> None:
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
                taken_out=outcome.still_removed,
                is_whole=len(keys) == len(file.entries) and not file.has_broken_games,
                exists=not file.source.is_stream,
            )
        )
        if outcome.new or outcome.replaced or outcome.differing_and_stored:
            self.listing.succeeds.update(known.path for known in self.compared.related)


def _differ_in_capitals(game: GameInfo, entry: GameInfo) -> bool:
    old, new = list(game.written_players), list(entry.written_players)
    return old != new and list(map(fold, old)) == list(map(fold, new))


def _vanished_files(planned: Plan, known: Known) -> Iterator[Vanished]:
    """Known files that have gone from a folder where a new file has come.

    The new file may be the old one, renamed and with every game corrected.
    """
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
        files_by_game = (archive.files_holding(game.key) for game in archive.stored_games_of(file))
        # Only if some game is in no other file.
        if beside and {file.path} in files_by_game:
            yield Vanished(file, beside)
