"""Remarks on the games behind some figures."""

from collections.abc import Sequence

from scopa_logs.reports.key_words import variant_name
from scopa_logs.stats.caveats import Caveats
from scopa_logs.stats.coverage import GradingProgress, Scoresheets, Variant
from scopa_logs.support.messages import and_list, games_phrase, tr, tr_plural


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


def grading_note(progress: GradingProgress) -> str | None:
    """What to say when some or all of the games lack grades."""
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
