"""`report`: the reports of one player or of all."""

import json

from scopa_logs.reports.files.player import json_text
from scopa_logs.reports.words.notes import no_match_note
from scopa_logs.stats.player import PlayerReport, player_reports
from scopa_logs.store.connection import Database
from scopa_logs.store.filters import Filters
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.language import ENGLISH, current_language, speaking
from scopa_logs.support.messages import tr


def find_reports(
    database: Database, filters: Filters, for_programs: bool = False
) -> list[PlayerReport]:
    """The report of the filters' player, or without one those of all in the chosen games."""
    filters = filters.checked(database)
    with speaking(ENGLISH if for_programs else current_language()):
        reports = player_reports(database, filters)
    if reports:
        return reports
    if filters.player:
        raise ScopaError(tr("no game of {player} matches the filters", player=filters.player))
    raise ScopaError(no_match_note())


def player_json(database: Database, filters: Filters) -> dict[str, object]:
    """The report of `filters.player`, as a JSON parser gives it: a date is text."""
    if not filters.player:
        raise ScopaError(tr("no game of {player} matches the filters", player=filters.player))
    reports = find_reports(database, filters, for_programs=True)
    parsed: dict[str, object] = json.loads(json_text(reports, as_list=False))
    return parsed
