"""A game's page: its replay, its chart, and its flagged moves."""

from collections.abc import Mapping

from markupsafe import Markup

from scopa_logs.analysis.scale import FLAGGED
from scopa_logs.reports.games import details_of, outcome_of, title_of
from scopa_logs.reports.pages import charts
from scopa_logs.reports.pages.rendering import render
from scopa_logs.reports.pages.viewer import replay_of, score_headings
from scopa_logs.reports.reviews import decision_row
from scopa_logs.stats.review import Review
from scopa_logs.support.text import printable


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
        graded=bool(review.decisions),
        chart=_lead_chart(review, sides),
        results=review.side_results(),
        flagged=[decision_row(review, decision) for decision in review.remarkable],
        breaches=game.errors,
        player_links=player_links or {},
        index=index,
    )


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
    return charts.margin(rows, rules.plays_per_round)
