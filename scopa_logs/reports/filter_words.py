"""Saying which games were chosen."""

from typing import TYPE_CHECKING

from scopa_logs.support.localized import long_date
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted

if TYPE_CHECKING:
    from scopa_logs.store.filters import Filters


def filters_note(filters: "Filters") -> str | None:
    """None if no game is left out, other than those that `filters.player` was not in."""
    conditions = []
    if filters.event:
        conditions.append(tr("of the event {event}", event=quoted(filters.event, width=200)))
    if filters.opponent:
        conditions.append(tr("against {player}", player=filters.opponent))
    if filters.preset:
        conditions.append(tr("under the {preset} rules", preset=filters.preset))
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
