"""Remarks on the games behind some figures."""

from scopa_logs.stats.caveats import Caveats
from scopa_logs.stats.coverage import GradingProgress
from scopa_logs.support.messages import and_list, games_phrase, tr


def no_match_note() -> str:
    return tr("No game matches the filters.")


def intervals_note() -> str:
    return tr("In brackets: 95% intervals.")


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


def caveat_notes(caveats: Caveats) -> list[str]:
    if not caveats.variants:
        return [no_match_note()]
    notes = [
        tr(
            "{variant} pools {count} sets of rules: --by rules parts them.",
            variant=variant.name,
            count=variant.rule_sets,
        )
        for variant in caveats.with_mixed_rules
    ]
    if caveats.grading and (note := grading_note(caveats.grading)):
        notes.append(note)
    if caveats.left_out:
        kinds = [f"{variant.name} ({games_phrase(variant.games)})" for variant in caveats.left_out]
        notes.append(
            tr(
                "Kinds of game are kept apart. "
                "--preset, --player-count or --by also shows {kinds}.",
                kinds=and_list(kinds),
            )
        )
    return notes
