"""What a load tells the user: its questions, the games that go, and what needs a second look."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from scopa_logs.game.scoring import sole_leader
from scopa_logs.jobs.load.comparing import ArchiveIndex
from scopa_logs.jobs.load.plan import FileOutcome, Plan
from scopa_logs.jobs.load.questions import Disagreement, EqualResults, Question, ReplaceObstacle
from scopa_logs.jobs.load.read import ReadFile
from scopa_logs.jobs.load.request import (
    EqualResult,
    Message,
    Offer,
    OldGames,
    Replies,
    Request,
    WordedQuestion,
)
from scopa_logs.notation.input.options import Flags
from scopa_logs.notation.input.sources import STDIN
from scopa_logs.reports.words.games import versus
from scopa_logs.store import games
from scopa_logs.store.connection import Database
from scopa_logs.store.files import KnownFile
from scopa_logs.store.rows import GameInfo
from scopa_logs.store.similar_names import look_alikes
from scopa_logs.support.localized import long_date
from scopa_logs.support.messages import short_list, tr, tr_noop, tr_plural
from scopa_logs.support.shell import command_line, suggested_command
from scopa_logs.support.text import format_score

_GAMES_LISTED = 20
_LOOK_ALIKES_SHOWN = 10
_OBSTACLE_ADVICE = {
    ReplaceObstacle.BROKEN_GAMES: tr_noop(
        "A game that seems lost may be one of its broken ones. To replace, mend those first."
    ),
    ReplaceObstacle.ID_TWICE: tr_noop("The file has both games. If one is wrong, delete it there."),
    ReplaceObstacle.BOTH_NEW: tr_noop(
        "Both came with this load. If this file is the right one, load it again, alone."
    ),
}


def worded(question: Question, plan: Plan, answer: Replies) -> WordedQuestion:
    """`answer` is what the user has already answered for the question's file."""
    if isinstance(question, Disagreement):
        lines = list(_disagreement_lines(question, plan.changes.archive))
        choices = list(_disagreement_choices(question, answer))
    else:
        lines = list(_equal_results_lines(question))
        choices = _equal_results_choices(question, plan, answer)
    return WordedQuestion(question.file.name, lines, choices)


def _disagreement_lines(question: Disagreement, archive: ArchiveIndex) -> Iterator[str]:
    file, last, new = question.file, question.last, question.new
    if last and last.path != file.path:
        yield tr("{file} looks like a later version of {last}.", file=file.name, last=last.name)
    if question.lost:
        yield tr("{file} no longer has:", file=file.name)
        yield from _listed(question.lost, _GAMES_LISTED, archive, last)
        yield from _on_hidden_tabs(file)
    about_ids = question.clashing | question.with_new_ids
    others = [game for index, game in new.items() if index not in about_ids]
    if others and (question.lost or not about_ids):
        yield tr("New in {file}:", file=file.name)
        yield from _listed(others, _GAMES_LISTED)
    if question.clashing:
        yield tr("In {file}, another game has the id of an earlier one:", file=file.name)
        yield from _paired((old, new[index]) for index, old in question.clashing.items())
    if question.with_new_ids:
        yield tr("In {file}, a stored game has a new id:", file=file.name)
        yield from _paired((old, new[index]) for index, old in question.with_new_ids.items())
    if question.replace_obstacle:
        yield tr(_OBSTACLE_ADVICE[question.replace_obstacle])
    if question.remembered_date_flag:
        flag = _as_typed((question.remembered_date_flag,))
        yield tr("It was read with {flag}, as before. To add games, give --set anew.", flag=flag)


def _disagreement_choices(question: Disagreement, answer: Replies) -> Iterator[Offer]:
    if question.old_games and not question.replace_obstacle:
        meaning = tr("it is a correction, and the old games go")
        yield Offer("--replace", meaning, answer._replace(old_games=OldGames.REPLACE))
    meaning = tr("the old games stay, and the new ones are added")
    if question.remembered_date_flag:
        field = question.remembered_date_flag.value.partition("=")[0]
        yield Offer(f"--append --set {field}=…", meaning, answer=None)
    else:
        yield Offer("--append", meaning, answer._replace(old_games=OldGames.KEEP))


def _equal_results_lines(question: EqualResults) -> Iterator[str]:
    file = question.file
    yield tr_plural(
        "{file} has {count:,} result that equals a stored one:",
        "{file} has {count:,} results that equal stored ones:",
        len(question.stored),
        file=file.name,
    )
    yield from _paired((old, file.entries[index]) for index, old in question.stored.items())


def _equal_results_choices(question: EqualResults, plan: Plan, answer: Replies) -> list[Offer]:
    # Offer `--same` where `--append` would also answer a disagreement, of this file or another.
    same = "--same" if question.has_disagreement_too or plan.has_open_disagreement else "--append"
    count = len(question.stored)
    return [
        Offer(
            same,
            tr_plural("it is the same game", "they are the same games", count),
            answer._replace(equal_result=EqualResult.SAME_GAME),
        ),
        Offer(
            "--separate",
            tr_plural(
                "it is a rematch, and counts too", "they are rematches, and count too", count
            ),
            answer._replace(equal_result=EqualResult.REMATCH),
        ),
    ]


def game_line(game: GameInfo) -> str:
    """A game in one line: `r.csv:2  14 March 2026, Anna v Bruno 11-7`."""
    side_count = len(game.points)
    sides = [" & ".join(game.players[side::side_count]) for side in range(side_count)]
    score = format_score(points for points in game.points if points is not None)
    time = game.occasion.time
    parts = [
        (game.id or game.given_id) if game.given_id else None,
        long_date(datetime.date.fromisoformat(game.date)) if game.date else None,
        f"{time:%H:%M}" if time else None,
        game.event,
        game.stage,
        f"{versus(sides)} {score}".strip(),
        None if game.finished else tr("unfinished"),
    ]
    points = [scored or 0 for scored in game.points]
    if game.winner and sole_leader(points) != game.winner - 1:
        parts.append(tr("{side} won", side=sides[game.winner - 1]))
    return f"{_place(game)}  {', '.join(filter(None, parts))}"


def _listed(
    listed: Sequence[GameInfo],
    limit: int | None,
    archive: ArchiveIndex | None = None,
    last: KnownFile | None = None,
) -> Iterator[str]:
    """With `archive`, a game's line names the files that still have it, other than `last`."""
    for game in listed[:limit]:
        line = f"  {game_line(game)}"
        files = archive.existing_files_holding(game.key) if archive else []
        if others := [file.name for file in files if not last or file.path != last.path]:
            line = tr("{game} (still in {files})", game=line, files=short_list(others))
        yield line
    if limit:
        yield from _on_the_rest(len(listed) - limit)


def _paired(pairs: Iterable[tuple[GameInfo, GameInfo]]) -> Iterator[str]:
    all_pairs = list(pairs)
    for old, new in all_pairs[:_GAMES_LISTED]:
        yield "  " + tr("old: {game}", game=game_line(old))
        yield "  " + tr("new: {game}", game=game_line(new))
    yield from _on_the_rest(len(all_pairs) - _GAMES_LISTED)


def _on_the_rest(count: int) -> Iterator[str]:
    if count > 0:
        yield "  " + tr_plural("and {count:,} more", "and {count:,} more", count)


def refusals(plan: Plan, request: Request) -> Iterator[Message]:
    for outcome in plan.outcomes:
        for game in outcome.with_merged_players:
            yield [
                tr("`rename` has made one person of two players of this game:"),
                f"  {game_line(game)}",
                tr("If they are two people, write another name for one of them in the file."),
            ]
        for question in outcome.questions:
            yield list(_open_question(worded(question, plan, request.answer), request))


def _open_question(question: WordedQuestion, request: Request) -> Iterator[str]:
    # With `ask`, a prompt has already shown these lines.
    if not request.ask:
        yield from question.lines
    if request.answer.stores_the_rest:
        yield tr("These are left out. To count them, store the files with `scopa-logs load`.")
        return
    yield tr("Nothing of {file} was stored. To answer, load it with:", file=question.file_name)
    width = max(len(choice.flags) for choice in question.choices)
    for choice in question.choices:
        yield f"  {choice.flags:{width}}  {choice.meaning}"


def on_lacking_rules(file: ReadFile) -> Message:
    return [tr("Nothing of {file} was stored. Load it again with its --rules.", file=file.name)]


def on_reading(
    read: Sequence[ReadFile], skipped: Sequence[KnownFile], answer: Replies
) -> Iterator[Message]:
    names_by_flags = defaultdict(list)
    for file in read:
        if file.remembered_flags:
            names_by_flags[file.remembered_flags].append(file.name)
    for flags, names in names_by_flags.items():
        remark = tr_plural(
            "{files} was read as before, with {flags}",
            "{files} were read as before, with {flags}",
            len(names),
            files=short_list(names),
            flags=_as_typed(flags),
        )
        yield [remark]
    is_answered = answer.old_games or answer.equal_result
    if is_answered and skipped and not any(file.entries for file in read):
        yield [tr("no file has changed. To answer for an unchanged one, name it alone")]
    yield from _on_still_removed([(file.name, file.taken_out) for file in skipped])


def _on_still_removed(counts: Sequence[tuple[str, int]]) -> Iterator[Message]:
    """`counts` pairs each file's name with its count. Files of two folders may share a name."""
    if names := [name for name, count in counts if count]:
        remark = tr_plural(
            "{count:,} game of {files} was removed or replaced, and stays out. "
            "--restore brings it back",
            "{count:,} games of {files} were removed or replaced, and stay out. "
            "--restore brings them back",
            sum(count for _name, count in counts),
            files=short_list(names),
        )
        yield [remark]


def on_plan(plan: Plan, request: Request) -> Iterator[Message]:
    stored = [outcome for outcome in plan.outcomes if outcome.is_stored]
    for outcome in stored:
        yield from _on_file(outcome, plan.changes.archive, request)
    yield from _on_still_removed([(outcome.file.name, outcome.still_removed) for outcome in stored])
    if places := [_place(game) for outcome in stored for game in outcome.differing_and_ignored]:
        yield [_on_differing_records(places)]
    if places := [_place(game) for outcome in stored for game in outcome.equal_to_other_files]:
        yield [_on_results_of_other_files(places)]
    if places := [_place(game) for outcome in stored for game in outcome.equal_to_last_version]:
        yield [_on_results_of_reused_files(places)]
    separates = request.answer.equal_result is EqualResult.REMATCH
    if separates and not any(outcome.rematches for outcome in plan.outcomes):
        yield [tr("--separate found no result that equals one of an unrelated file")]
    for player, name in plan.changes.respelled.items():
        yield [tr("{old} is now spelled {new}", old=player, new=name)]
    for file, beside in plan.vanished:
        path = str(Path(beside.name).with_name(Path(file.path).name))
        yield [
            tr(
                "{file} is gone, and its games stay. If {new} corrects them all, drop them:",
                file=path,
                new=beside.name,
            ),
            "  " + suggested_command(["remove", "--file", path], [], request.archive),
        ]


def _on_file(outcome: FileOutcome, archive: ArchiveIndex, request: Request) -> Iterator[Message]:
    """Games that are removed or overwritten are all listed. The other lists are cut short."""
    name, last = outcome.file.name, outcome.last
    if last and last.path != outcome.file.path and outcome.new:
        yield [tr("{file} counts as a later version of {last}", file=name, last=last.name)]
    if outcome.replaced:
        lines = [tr("replaced by {file}, and taken out:", file=name)]
        lines += _listed(outcome.replaced, None, archive, last)
        if outcome.new:
            lines += [tr("New in {file}:", file=name), *_listed(outcome.new, _GAMES_LISTED)]
        yield lines
    if outcome.differing_and_stored:
        heading = tr("these records have taken the place of the stored ones:")
        yield [heading, *_listed(outcome.differing_and_stored, None)]
    if outcome.lost:
        path = "-" if name == STDIN else name
        command = suggested_command(["load", "--replace"], [path], request.archive)
        yield [
            tr("no longer in {file}, but kept:", file=name),
            *_listed(outcome.lost, _GAMES_LISTED, archive, last),
            *_on_hidden_tabs(outcome.file),
            tr("To drop what is listed: {command}", command=command),
        ]
    if outcome.lost_with_ids:
        yield [_on_lost_with_ids(name, outcome.lost_with_ids)]
    if outcome.moved and last:
        heading = tr("moved from {file} to another file:", file=last.name)
        yield [heading, *_listed(outcome.moved, _GAMES_LISTED)]
    if suffixed := [game.id for game in outcome.new if game.given_id not in (None, game.id)]:
        yield [tr("ids that were taken have a suffix: {ids}", ids=short_list(suffixed))]
    if outcome.reordered:
        yield [
            tr_plural(
                "{count:,} stored game has taken the order that it has in {file}",
                "{count:,} stored games have taken the order that they have in {file}",
                outcome.reordered,
                file=name,
            )
        ]


def _on_hidden_tabs(file: ReadFile) -> Iterator[str]:
    if file.hidden_tabs:
        yield tr("A hidden tab is not read: {tabs}", tabs=short_list(file.hidden_tabs))


def _on_lost_with_ids(name: str, lost: Sequence[GameInfo]) -> str:
    return tr_plural(
        "{file} no longer has the game {ids}. It stays in the archive; "
        "`scopa-logs remove ID` takes it out",
        "{file} no longer has {count:,} games ({ids}). They stay in the archive; "
        "`scopa-logs remove ID` takes one out",
        len(lost),
        file=name,
        ids=short_list([game.id for game in lost]),
    )


def _on_differing_records(places: list[str]) -> str:
    return tr_plural(
        "{count:,} game already stored came with other claims, detail, hands, notes or headings, "
        "or fewer plays ({places}). The stored record stands; "
        "to take the new one, load its file alone with --replace",
        "{count:,} games already stored came with other claims, detail, hands, notes or headings, "
        "or fewer plays ({places}). The stored records stand; "
        "to take the new ones, load their file alone with --replace",
        len(places),
        places=short_list(places),
    )


def _on_results_of_reused_files(places: list[str]) -> str:
    return tr_plural(
        "{count:,} result ({places}) was in its file before, and counts as that game. "
        "If it is a rematch, run `scopa-logs undo` and add --separate",
        "{count:,} results ({places}) were in their file before, and count as those games. "
        "If they are rematches, run `scopa-logs undo` and add --separate",
        len(places),
        places=short_list(places),
    )


def _on_results_of_other_files(places: list[str]) -> str:
    return tr_plural(
        "{count:,} result ({places}) equals one of another file, and counts as that game. "
        "If it is a rematch, load its file alone with --separate",
        "{count:,} results ({places}) equal those of another file, and count as those games. "
        "If they are rematches, load their file alone with --separate",
        len(places),
        places=short_list(places),
    )


def on_look_alikes(
    database: Database, first_new_key: int, new_players: Sequence[str], request: Request
) -> Iterator[Message]:
    """Point out new games and players that may be duplicates of stored ones."""
    if groups := games.twins(database, first_new_key):
        remark = tr(
            "the same plays are stored under two ids ({ids}). `scopa-logs remove ID` takes one out",
            ids=short_list([" = ".join(ids) for ids in groups]),
        )
        yield [remark]
    if groups := games.equal_results(database, first_new_key):
        remark = tr(
            "games from different files have the same date, players and score ({ids}). "
            "If they are one game, `scopa-logs remove ID` takes one out",
            ids=short_list([" = ".join(ids) for ids in groups]),
        )
        yield [remark]
    for names in islice(look_alikes(database, new_players), _LOOK_ALIKES_SHOWN):
        yield [
            tr("{new} and {other} look like one person. If so:", new=names.new, other=names.other),
            "  " + suggested_command(["rename"], [names.new, names.other], request.archive),
        ]


def _place(game: GameInfo) -> str:
    return f"{game.placement.source}:{game.placement.line}"


def _as_typed(flags: Flags) -> str:
    return command_line([word for flag in flags for word in (f"--{flag.name}", flag.value)])
