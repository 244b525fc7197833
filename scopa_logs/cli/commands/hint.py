from dataclasses import fields
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from scopa_logs.cli.options import Effort, OutputOptions, ReadingOptions, Seed, with_option_groups
from scopa_logs.cli.printing import remark, warn_of_compiling
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr

if TYPE_CHECKING:
    from scopa_logs.analysis.hints.advice import Hint
    from scopa_logs.jobs.hint import TypedPosition

_PANEL = "A remembered position"
# Of the options for reading files.
_FOR_A_POSITION_TOO = ("rules", "deck", "card_numbers")


def _position(help: str, metavar: str | None = None) -> object:
    return Option(help=help, metavar=metavar, rich_help_panel=_PANEL)


@with_option_groups
def hint(
    reading: ReadingOptions,
    out: OutputOptions,
    paths: Annotated[
        list[str] | None, Argument(metavar="PATH...", help="Files with unfinished games.")
    ] = None,
    hand: Annotated[list[str] | None, _position("Your cards.", "CARDS")] = None,
    table: Annotated[
        list[str] | None, _position("The cards on the table, or none.", "CARDS")
    ] = None,
    ours: Annotated[
        list[str] | None, _position("Your side's pile. End it with ... if it has more.", "CARDS")
    ] = None,
    theirs: Annotated[
        list[str] | None, _position("The same, once for each other side in turn.", "CARDS")
    ] = None,
    last_capture: Annotated[
        Literal["ours", "theirs", "next", "opposite", "previous"] | None,
        _position("ours or theirs; or a seat: next, opposite or previous.", "WHOSE"),
    ] = None,
    score: Annotated[str | None, _position("Before this round, yours first: 9-10.", "N-N")] = None,
    scope: Annotated[str | None, _position("In this round, yours first: 1-0.", "N-N")] = None,
    dealer: Annotated[
        Literal["me", "next", "opposite", "previous"] | None,
        _position("me, next, opposite or previous.", "WHO"),
    ] = None,
    stock: Annotated[int | None, _position("How many cards are still to be dealt.", "N")] = None,
    round_number: Annotated[
        int | None,
        Option(
            "--round",
            min=1,
            metavar="N",
            help="In a game of a set number of rounds.",
            rich_help_panel=_PANEL,
        ),
    ] = None,
    player_count: Annotated[
        int | None,
        Option(min=2, max=6, metavar="N", help="By default, the fewest.", rich_help_panel=_PANEL),
    ] = None,
    effort: Effort = "standard",
    seed: Seed = 0,
) -> None:
    """Rank the moves of a remembered position, or in each unfinished game.

    Example: scopa-logs hint --hand "7D 1C 9S" --table "4B 3S"

    Example: scopa-logs hint tonight.jsonl
    """
    from scopa_logs.cli.archives import export
    from scopa_logs.cli.outputs import guard_for
    from scopa_logs.jobs.hint import TypedPosition
    from scopa_logs.reports.files.hints import hints_frame

    typed = TypedPosition(
        hand=_given_once("--hand", hand),
        table=_given_once("--table", table),
        ours=_given_once("--ours", ours),
        theirs=theirs or (),
        last_capture=last_capture,
        score=score,
        scope=scope,
        dealer=dealer,
        stock=stock,
        round_number=round_number,
        player_count=player_count,
    )
    has_position = typed != TypedPosition()
    if paths and has_position:
        raise ScopaError(
            tr('give either files or a position; several cards need quotes: --hand "7D 1C 9S"')
        )
    if paths:
        hints = _hints_for_files(paths, reading, out, effort, seed)
    elif has_position:
        hints = _hints_for_position(typed, reading, out, effort, seed)
    else:
        raise ScopaError(tr("give a file with an unfinished game, or --hand and --table"))
    if not out.to_screen:
        export(out, {"hints": hints_frame(hints)}, guard_for(paths))


def _given_once(flag: str, given: list[str] | None) -> str | None:
    """Since --theirs may be repeated, people try it with the others, and would lose cards."""
    if given and len(given) > 1:
        raise ScopaError(tr('give {flag} once, with all its cards: {flag} "7D 1C 9S"', flag=flag))
    return given[0] if given else None


def _hints_for_position(
    typed: "TypedPosition", reading: ReadingOptions, out: OutputOptions, effort: str, seed: int
) -> "list[Hint]":
    from scopa_logs.jobs.hint import read_position
    from scopa_logs.reports.terminal.hints import assumptions, show_remembered
    from scopa_logs.reports.terminal.screen import Screen

    for option in fields(reading):
        if reading.typed(option.name) and option.name not in _FOR_A_POSITION_TOO:
            flag = "--" + option.name.strip("_").replace("_", "-")
            raise ScopaError(tr("{flag} is for reading files, not for a position", flag=flag))
    recollection = read_position(typed, reading.options())

    # Only now, so that a slip is refused without waiting for numba.
    from scopa_logs.analysis.hints.ranking import rank_remembered

    warn_of_compiling()
    hints = rank_remembered(recollection, effort, seed)
    if out.to_screen:
        show_remembered(Screen(), recollection, hints)
    else:
        for sentence in assumptions(recollection, hints):
            remark(sentence)
    return hints


def _hints_for_files(
    paths: list[str], reading: ReadingOptions, out: OutputOptions, effort: str, seed: int
) -> "list[Hint]":
    from scopa_logs.analysis.hints.ranking import obstacle, rank_moves
    from scopa_logs.cli.record_files import print_error, remark_on_passed_over
    from scopa_logs.jobs.read import usable_games
    from scopa_logs.notation.input.sources import find_sources
    from scopa_logs.replay.tally import Tally
    from scopa_logs.reports.terminal.hints import show_hints
    from scopa_logs.reports.terminal.screen import Screen
    from scopa_logs.reports.words.notes import no_hint_text

    hints: list[Hint] = []
    tally = Tally()
    with find_sources(paths) as sources:
        for game in usable_games(sources, reading.options(), tally, print_error):
            if game.finished:
                continue
            if why := obstacle(game):
                remark(no_hint_text(game, why))
                continue
            warn_of_compiling()
            ranked = rank_moves(game, effort, seed)
            hints += ranked
            if out.to_screen:
                show_hints(Screen(), game, ranked)
    remark_on_passed_over(tally)
    if not hints:
        raise ScopaError(tr("found no unfinished game with a move to rank"))
    return hints
