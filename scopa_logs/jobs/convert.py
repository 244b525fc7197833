"""`convert`: writing games in a format, from files or from the archive."""

import pickle
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, BinaryIO

from scopa_logs.notation.events import Event
from scopa_logs.notation.formats.base import Format
from scopa_logs.replay.game import Game, events_for

if TYPE_CHECKING:
    from scopa_logs.store.filters import Filters


@dataclass
class Written:
    games: int = 0
    # For each thing that the format cannot hold, the games that had it.
    left_out: Counter[str] = field(default_factory=Counter)


def write_games(games: Iterable[Game], file: BinaryIO, format: Format, fill: bool) -> Written:
    """Write games that are not broken. `fill` adds the hands, scores and result."""
    all_events = (events_for(game, format, fill) for game in games)
    if format.with_stages is None:
        return _write(all_events, file, format)
    # The games wait in a temporary file, since the headings depend on all of them.
    with TemporaryFile() as waiting:
        count, has_stages = 0, False
        for events in all_events:
            pickle.dump(events, waiting)
            count += 1
            has_stages = has_stages or "stage" in events[0]
        waiting.seek(0)
        again = (pickle.load(waiting) for _ in range(count))
        return _write(again, file, format.with_stages if has_stages else format)


def _write(games: Iterable[Sequence[Event]], file: BinaryIO, format: Format) -> Written:
    assert format.write
    written = Written()
    file.write(format.preamble)
    for events in games:
        written.games += 1
        written.left_out.update(format.cannot_hold(events))
        file.write(format.write(events, written.games))
    return written


@contextmanager
def games_of_archive(
    archive: Path, filters: "Filters", game_ids: Sequence[str]
) -> Iterator[Iterator[Game]]:
    """The games that the filters choose, in order of play. With `game_ids`, only those."""
    # Imported here, so that converting files needs no database.
    from scopa_logs.store import connection, games

    with connection.reading(archive) as database:
        games.require_games(database)
        keys = filters.checked(database).game_keys(database)
        if game_ids:
            wanted = {games.find_game(database, game_id) for game_id in game_ids}
            keys = [key for key in keys if key in wanted]
        yield games.fetch(database, keys)
