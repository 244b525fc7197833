"""A game's page: its replay, its chart, and its flagged moves."""

from collections.abc import Mapping
from typing import NamedTuple

from markupsafe import Markup

from scopa_logs.analysis.scale import FLAGGED
from scopa_logs.replay.game import Game
from scopa_logs.reports.games import count_table, details_of, outcome_of, scoresheet_sums, title_of
from scopa_logs.reports.pages import lead_chart
from scopa_logs.reports.pages.positions import decision_view
from scopa_logs.reports.pages.rendering import render
from scopa_logs.reports.pages.viewer import replay_of, score_headings
from scopa_logs.stats.review import Review
from scopa_logs.support.messages import tr
from scopa_logs.support.text import printable


class Scoresheet(NamedTuple):
    headings: list[str]
    # By title: the rows of each round, and then of them all.
    groups: dict[str, list[list[str]]]


def game_page(
    review: Review, player_links: Mapping[str, str] | None = None, index: str | None = None
) -> str:
    """The page as HTML. In a site, `player_links` and `index` name the files that it links to."""
    game = review.game
    sides = [printable(game.side_name(side)) for side in range(game.rules.sides)]
    return render(
        "game.html",
        title=title_of(game),
        details=details_of(game),
        note=game.header.get("note"),
        outcome=outcome_of(game),
        players=game.players,
        sides=sides,
        replay=replay_of(review),
        score_headings=score_headings(),
        scoresheet=_scoresheet(game),
        graded=bool(review.decisions),
        chart=_lead_chart(review, sides),
        results=review.side_results(),
        flagged=[
            {"player": review.player(decision), "view": decision_view(review, decision)}
            for decision in review.remarkable
        ],
        breaches=game.errors,
        player_links=player_links or {},
        index=index,
    )


def _scoresheet(game: Game) -> Scoresheet | None:
    sums = scoresheet_sums(game)
    if not sums:
        return None
    groups = {
        tr("Round {number}", number=played.number): count_table(game, played.breakdown or []).rows
        for played in game.rounds
        if played.is_from_scoresheet
    }
    in_all = count_table(game, sums)
    return Scoresheet(in_all.headings, groups | {tr("These rounds together"): in_all.rows})


def _lead_chart(review: Review, sides: list[str]) -> Markup | None:
    if len(review.decisions) < 2:
        return None
    rules = review.game.rules
    rows = []
    for decision in review.decisions:
        side, lead = review.side(decision), review.expected_lead(decision)
        if rules.sides == 2 and side == 1:
            # The first side's line serves for both, since one's lead is the other's deficit.
            side, lead = 0, -lead
        rows.append(
            {
                "side": sides[side],
                "play": (decision.round - 1) * rules.plays_per_round + decision.ply,
                "lead": round(lead, 2),
                "flagged": decision.grade in FLAGGED,
            }
        )
    return lead_chart.margin(rows, rules.plays_per_round)
