"""Events' names. Games keep their own spellings, and those that fold alike are one event."""

from scopa_logs.store.connection import Database
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import suggestion, tr
from scopa_logs.support.text import fold, quoted


def _spellings(database: Database) -> dict[str, list[str]]:
    """By folded name. The spelling of the most games comes first, and names the event."""
    query = """
        SELECT event FROM _games WHERE event IS NOT NULL
        GROUP BY event ORDER BY count(*) DESC, event
    """
    spellings: dict[str, list[str]] = {}
    for event in database.column(query):
        spellings.setdefault(fold(event), []).append(event)
    return spellings


def all_events(database: Database) -> list[str]:
    return [name for name, *_ in _spellings(database).values()]


def respellings(database: Database) -> dict[str, str]:
    """The event's name for each spelling that differs from it."""
    return {other: name for name, *others in _spellings(database).values() for other in others}


def find_event(database: Database, wanted: str) -> list[str]:
    """The spellings of an event that the user named, beginning with its name."""
    spellings = _spellings(database)
    if fold(wanted) in spellings:
        return spellings[fold(wanted)]
    if not spellings:
        raise ScopaError(
            tr("no event is called {name}; no game names its event", name=quoted(wanted))
        )
    advice = suggestion(wanted, sorted(name for name, *_ in spellings.values()))
    raise ScopaError(tr("no event is called {name}; {advice}", name=quoted(wanted), advice=advice))
