"""The club's page, which is the index of its site."""

from typing import NamedTuple

from scopa_logs.reports.notes import grading_note
from scopa_logs.reports.pages import views
from scopa_logs.reports.pages.links import Links
from scopa_logs.reports.pages.rendering import render
from scopa_logs.stats.club import Club, HeadToHead


class HeadToHeadRow(NamedTuple):
    player: str
    # Against each of the leaders in turn. None where the two have not met.
    results: list[HeadToHead | None]


def club_page(club: Club, links: Links) -> str:
    standings = views.table(club.standings)
    in_standings = {label for row in standings.rows for label in row.labels}
    head_to_head = [
        HeadToHeadRow(
            player=player,
            results=[club.head_to_head.get((player, opponent)) for opponent in club.leaders],
        )
        for player in club.leaders
    ]
    return render(
        "index.html",
        event=club.event,
        grading_note=grading_note(club.grading),
        standings=standings,
        head_to_head=head_to_head,
        more_players=[player for player in links.players if player not in in_standings],
        games=views.game_list(club.games, club.game_count, links),
        links=links,
    )
