"""The sentences that open a player's report, alike in the terminal, the JSON and the page."""

from typing import NamedTuple

from scopa_logs.game.awards import EXTRAS
from scopa_logs.reports.words.labels import variant_name
from scopa_logs.reports.words.notes import (
    filters_note,
    grading_note,
    lowest_wins_note,
    scoresheets_note,
    ungraded_note,
)
from scopa_logs.stats.intervals import MeasureKind
from scopa_logs.stats.player import PlayerReport
from scopa_logs.stats.summary import (
    ENOUGH_GAMES,
    ENOUGH_ROUNDS,
    FigureAgainstOthers,
    Losses,
    PointsGap,
    Scoring,
    Standing,
    Trend,
)
from scopa_logs.support.localized import number
from scopa_logs.support.messages import tr, tr_noop, tr_plural

_WIDEST_GAP = {
    "cards": tr_noop("The widest gap is in the point for cards: {points:+.2f} a round."),
    "coins": tr_noop("The widest gap is in the point for coins: {points:+.2f} a round."),
    "settebello": tr_noop("The widest gap is in the settebello: {points:+.2f} a round."),
    "primiera": tr_noop("The widest gap is in the primiera: {points:+.2f} a round."),
    "scope": tr_noop("The widest gap is in scope: {points:+.2f} a round."),
}
# By a question's name and its measure's.
_COMPARED = {
    ("mistakes_chances", "points_lost"): tr_noop("points lost a round"),
    ("scopa_rates", "made"): tr_noop("scope made a round"),
    ("scopa_rates", "conceded"): tr_noop("scope conceded a round"),
    ("primiera_outcomes", "won"): tr_noop("primiera won"),
}


class ComparisonRow(NamedTuple):
    label: str
    own: str
    others: str
    verdict: str


def summary_paragraphs(report: PlayerReport) -> list[str]:
    return opening_paragraphs(report) + closing_paragraphs(report)


def opening_paragraphs(report: PlayerReport) -> list[str]:
    """The record and the trend."""
    summary = report.summary
    paragraphs = [_on_standing(report.player, summary.standing)]
    if summary.scoring is None:
        paragraphs.append(
            tr("No finished round has its plays recorded, so there are only results to show.")
        )
    if summary.losses:
        paragraphs.append(_on_trend(summary.losses, summary.trend))
    return paragraphs


def closing_paragraphs(report: PlayerReport) -> list[str]:
    """The points scored and lost, against the others."""
    player, summary = report.player, report.summary
    paragraphs = [
        _on_scoring(player, summary.scoring),
        _on_losses(player, summary.losses, summary.others_losses),
    ]
    return [paragraph for paragraph in paragraphs if paragraph]


def comparison_rows(report: PlayerReport) -> list[ComparisonRow]:
    rows = []
    for compared in report.summary.comparisons:
        spec = ".0%" if compared.measure.kind is MeasureKind.RATE else ".2f"
        rows.append(
            ComparisonRow(
                label=tr(_COMPARED[compared.question.name, compared.measure.name]),
                own=number(compared.own.value, spec),
                others=number(compared.others.value, spec),
                verdict=_verdict(compared),
            )
        )
    return rows


def _verdict(compared: FigureAgainstOthers) -> str:
    if not compared.is_beyond_chance:
        return tr("no clear gap")
    if compared.own.value > compared.others.value:
        return tr("clearly more")
    return tr("clearly fewer")


def report_notes(report: PlayerReport, brief: bool = False) -> list[str]:
    """Which games were chosen, and more. `brief` is for the first screen, which has no seats."""
    notes = _figure_notes(report, grading_note(report.grading), by_seat=not brief)
    return list(filter(None, [filters_note(report.filters), *notes]))


def page_notes(report: PlayerReport) -> list[str]:
    """Without advice on commands. A page says elsewhere which games were chosen."""
    return _figure_notes(report, ungraded_note(report.grading), by_seat=True)


def _figure_notes(report: PlayerReport, on_grades: str | None, by_seat: bool) -> list[str]:
    notes = [
        lowest_wins_note(report.variant) if report.variant.lowest_wins else None,
        on_grades,
        scoresheets_note(report.scoresheets, by_seat),
    ]
    if report.other_variants and report.summary.scoring:
        notes.append(
            tr_plural(
                "Rates are for {variant}. "
                "Results and the rating also count {count:,} game of other kinds.",
                "Rates are for {variant}. "
                "Results and the rating also count {count:,} games of other kinds.",
                report.games_of_other_variants,
                variant=variant_name(report.variant.name),
            )
        )
    return [note for note in notes if note]


def _on_standing(player: str, standing: Standing) -> str:
    if not standing.finished_games:
        return tr("{player} has not finished a game yet.", player=player)
    results = [
        tr_plural("{count:,} won", "{count:,} won", standing.won),
        tr_plural("{count:,} lost", "{count:,} lost", standing.lost),
    ]
    if standing.drawn:
        results.insert(1, tr_plural("{count:,} drawn", "{count:,} drawn", standing.drawn))
    record = tr_plural(
        "{player} has played {count:,} game: {results}.",
        "{player} has played {count:,} games: {results}.",
        standing.finished_games,
        player=player,
        results=", ".join(results),
    )
    if standing.finished_games < ENOUGH_GAMES:
        return record + " " + tr("It is too early to tell how strong a player that is.")
    rating = standing.rating
    # The games of `play` are not rated.
    if not (rating and rating.interval):
        return record
    strength = tr(
        "The rating is {rating:.1f} ({low:.1f} to {high:.1f}; a newcomer has 25).",
        rating=rating.value,
        low=rating.interval.low,
        high=rating.interval.high,
    )
    return f"{record} {strength}"


def _on_trend(losses: Losses, trend: Trend | None) -> str:
    if losses.graded_rounds < ENOUGH_ROUNDS:
        return tr_plural(
            "With {count:,} graded round, it is too early to tell a trend, or what costs most.",
            "With {count:,} graded rounds, it is too early to tell a trend, or what costs most.",
            losses.graded_rounds,
        )
    if trend is None:
        return tr("It is too early to tell a trend: that takes six graded games.")
    change = tr(
        "Against the best play, points lost a round went from {earlier:.2f} in the first "
        "{earlier_games:,} graded games to {later:.2f} in the last {later_games:,}.",
        earlier=trend.earlier,
        earlier_games=trend.earlier_games,
        later=trend.later,
        later_games=trend.later_games,
    )
    if not trend.is_beyond_chance:
        return tr("No clear trend.") + " " + change + " " + tr("Chance could explain that.")
    return (tr("Improving.") if trend.later < trend.earlier else tr("Slipping.")) + " " + change


def _on_scoring(player: str, scoring: Scoring | None) -> str | None:
    if scoring is None:
        return None
    if scoring.rounds < ENOUGH_ROUNDS or scoring.others_points_per_round is None:
        return None
    paragraph = tr(
        "Over {rounds:,} rounds, {player} scores {points:.2f} points a round, "
        "against {others:.2f} for everyone else.",
        rounds=scoring.rounds,
        player=player,
        points=scoring.points_per_round,
        others=scoring.others_points_per_round,
    )
    if gap := scoring.widest_gap:
        paragraph += " " + _on_gap(gap)
    return paragraph


def _on_gap(gap: PointsGap) -> str:
    if gap.source in EXTRAS:
        return tr(
            "The widest gap is in {extra}: {points:+.2f} a round.",
            extra=tr(EXTRAS[gap.source].in_sentence),
            points=gap.points,
        )
    return tr(_WIDEST_GAP[gap.source], points=gap.points)


def _on_losses(player: str, own: Losses | None, others: Losses | None) -> str | None:
    if own is None or own.graded_rounds < ENOUGH_ROUNDS:
        return None
    interval = own.per_round.interval
    assert interval, "that many rounds give an interval"
    own_figures = {"points": own.per_round.value, "low": interval.low, "high": interval.high}
    if others is None:
        return tr(
            "Against the best play, {player} loses {points:.2f} points a round "
            "({low:.2f} to {high:.2f}).",
            player=player,
            **own_figures,
        )
    return tr_plural(
        "Against the best play, {player} loses {points:.2f} points a round "
        "({low:.2f} to {high:.2f}); the others lose {others:.2f} in their {count:,} graded round.",
        "Against the best play, {player} loses {points:.2f} points a round "
        "({low:.2f} to {high:.2f}); the others lose {others:.2f} in their {count:,} graded rounds.",
        others.graded_rounds,
        player=player,
        others=others.per_round.value,
        **own_figures,
    )
