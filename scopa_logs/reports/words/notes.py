"""Remarks beside figures: which games were chosen, and why a play has no grade or hint."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, assert_never

from scopa_logs.analysis.hints.advice import NoHint
from scopa_logs.analysis.scale import MAX_CHOICES
from scopa_logs.analysis.verdicts import NoGrade
from scopa_logs.replay.game import Game
from scopa_logs.reports.words.labels import variant_name
from scopa_logs.stats.selection import GradingProgress, Scoresheets, Variant
from scopa_logs.stats.topics import Caveats
from scopa_logs.support.localized import long_date
from scopa_logs.support.messages import and_list, games_phrase, tr, tr_noop, tr_plural
from scopa_logs.support.text import quoted

if TYPE_CHECKING:
    from scopa_logs.store.filters import Filters

# The other presets have the name of their game, which is the same in every language.
_DESCRIBED_PRESETS = {
    "classic": tr_noop("under the classic rules"),
    "family": tr_noop("under the family rules"),
    "boxed": tr_noop("under the boxed-set rules"),
}


def practice_note() -> str:
    return tr("The games of `play` count here only with --event Practice.")


def no_match_note() -> str:
    return tr("No game matches the filters.")


def intervals_note() -> str:
    return tr("In brackets: 95% intervals.")


def first_rows_note(shown: int, total: int) -> str:
    return tr("The first {shown} of {total:,} rows.", shown=shown, total=total)


def lowest_wins_note(variant: Variant) -> str:
    return tr(
        "In {variant}, the lowest total wins: fewer points are better.",
        variant=variant_name(variant.name),
    )


def pooled_note(variants: Sequence[str]) -> str:
    kinds = "; ".join(map(variant_name, variants))
    return tr("Kinds of game counted together here: {kinds}.", kinds=kinds)


def ungraded_note(progress: GradingProgress) -> str | None:
    """For a page, whose reader cannot run a command: that some or all games lack grades."""
    if progress.graded_games == progress.games:
        return None
    if not progress.graded_games:
        return tr("No moves are graded yet.")
    return tr(
        "{graded:,} of {games:,} games are graded.",
        graded=progress.graded_games,
        games=progress.games,
    )


def grading_note(progress: GradingProgress) -> str | None:
    """The same for whoever runs the commands, with the one that adds grades."""
    if progress.graded_games == progress.games:
        return None
    if not progress.graded_games:
        return tr(
            "No moves are graded yet. `scopa-logs analyze` adds points lost, grades and leaks."
        )
    return tr(
        "{graded:,} of {games:,} games are graded. `scopa-logs analyze` adds more.",
        graded=progress.graded_games,
        games=progress.games,
    )


def scoresheets_note(scoresheets: Scoresheets, by_seat: bool) -> str | None:
    """`by_seat` is whether any of the figures tells the dealer from the others."""
    if not scoresheets.rounds:
        return None
    note = tr_plural(
        "{count:,} round is from a scoresheet, and counts only in figures that need no plays.",
        "{count:,} rounds are from scoresheets, and count only in figures that need no plays.",
        scoresheets.rounds,
    )
    if by_seat and scoresheets.without_dealer:
        note += " " + tr_plural(
            "The figures as dealer and not leave out {count:,} round that names no dealer.",
            "The figures as dealer and not leave out {count:,} rounds that name no dealer.",
            scoresheets.without_dealer,
        )
    return note


def caveat_notes(caveats: Caveats) -> list[str]:
    if not caveats.variants:
        return [practice_note() if caveats.has_only_practice else no_match_note()]
    notes = [
        tr(
            "{variant} pools {count} sets of rules: --by rules parts them.",
            variant=variant_name(variant.name),
            count=variant.rule_sets,
        )
        for variant in caveats.with_mixed_rules
    ]
    notes += [lowest_wins_note(variant) for variant in caveats.variants if variant.lowest_wins]
    if caveats.grading and (note := grading_note(caveats.grading)):
        notes.append(note)
    if caveats.scoresheets and (note := scoresheets_note(caveats.scoresheets, caveats.by_seat)):
        notes.append(note)
    if caveats.left_out:
        kinds = [
            f"{variant_name(variant.name)} ({games_phrase(variant.games)})"
            for variant in caveats.left_out
        ]
        notes.append(
            tr(
                "Kinds of game are kept apart. "
                "--preset, --player-count or --by also shows {kinds}.",
                kinds=and_list(kinds),
            )
        )
    return notes


def filters_note(filters: "Filters") -> str | None:
    """None if no game is left out, other than those that `filters.player` was not in."""
    conditions = []
    if filters.event:
        conditions.append(tr("of the event {event}", event=quoted(filters.event, width=200)))
    if filters.stage:
        conditions.append(tr("of the stage {stage}", stage=quoted(filters.stage, width=200)))
    if filters.opponent:
        conditions.append(tr("against {player}", player=filters.opponent))
    if filters.preset:
        conditions.append(_under_preset(filters.preset))
    if filters.player_count:
        conditions.append(tr("of {count} players", count=filters.player_count))
    if filters.since and filters.since == filters.until:
        conditions.append(tr("of {date}", date=long_date(filters.since)))
    else:
        if filters.since:
            conditions.append(tr("from {date}", date=long_date(filters.since)))
        if filters.until:
            conditions.append(tr("up to {date}", date=long_date(filters.until)))
    if not conditions:
        return None
    return tr("Only these games are counted: those {conditions}.", conditions=", ".join(conditions))


def _under_preset(preset: str) -> str:
    if preset in _DESCRIBED_PRESETS:
        return tr(_DESCRIBED_PRESETS[preset])
    return tr("under the {preset} rules", preset=preset.capitalize())


def skipped_plays_text(cause: NoGrade, count: int) -> str:
    match cause:
        case NoGrade.BREACH:
            return tr_plural(
                "Skipped {count:,} play that broke a rule.",
                "Skipped {count:,} plays that broke a rule.",
                count,
            )
        case NoGrade.UNKNOWN_HAND:
            return tr_plural(
                "Skipped {count:,} play that came from a hand that is not known.",
                "Skipped {count:,} plays that came from a hand that is not known.",
                count,
            )
        case NoGrade.FORCED:
            return tr_plural(
                "Skipped {count:,} play that had only one legal move.",
                "Skipped {count:,} plays that had only one legal move.",
                count,
            )
        case NoGrade.TOO_MANY_MOVES:
            return tr_plural(
                "Skipped {count:,} play that had over {limit} legal moves.",
                "Skipped {count:,} plays that had over {limit} legal moves.",
                count,
                limit=MAX_CHOICES,
            )
        case _:
            assert_never(cause)


def no_hint_text(game: Game, obstacle: NoHint) -> str:
    match obstacle:
        case NoHint.NO_ROUND:
            return tr("{game}: no hint, since no round is under way", game=game.id)
        case NoHint.UNKNOWN_HAND:
            view = game.to_move()
            assert view
            return tr(
                "{game}: no hint, since the hand of {player} is not recorded in a deal line",
                game=game.id,
                player=game.players[view.seat],
            )
        case NoHint.TOO_MANY_MOVES:
            return tr(
                "{game}: no hint, since there are over {limit} legal moves",
                game=game.id,
                limit=MAX_CHOICES,
            )
        case _:
            assert_never(obstacle)
