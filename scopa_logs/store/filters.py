"""Choosing games, and seats within them."""

import datetime
from dataclasses import dataclass, replace

from scopa_logs.notation.rules_text import read_preset
from scopa_logs.store.connection import Database
from scopa_logs.store.games import ORDER_OF_PLAY
from scopa_logs.store.names import find_event, find_player, find_stages
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr

# By the name of a field of `Filters`, which is also the name of the parameter.
_CONDITIONS = {
    "player": "player = $player",
    "opponent": """EXISTS (
        FROM _seats AS rival WHERE rival.game_key = seats.game_key AND rival.side <> seats.side
        AND rival.player = $opponent
    )""",
    "team": """(game_key, side) IN (
        SELECT (game_key, side) FROM _seats WHERE list_contains($team, player)
        GROUP BY game_key, side HAVING count(*) = len($team)
    )""",
    "rival_team": """game_key IN (
        SELECT game_key FROM _seats WHERE list_contains($rival_team, player)
        GROUP BY game_key, side HAVING count(*) = len($rival_team)
    )""",
    "event": "list_contains($event, event)",
    "stages": "list_contains($stages, stage)",
    "preset": "preset = $preset",
    "player_count": "player_count = $player_count",
    "since": "date >= $since",
    "until": "date <= $until",
    "variant": "variant = $variant",
    "practice": "practice = $practice",
    "keys": "list_contains($keys, game_key)",
}
# The person has the first seat.
_NAMES_PRACTICE = """
    SELECT count(*) > 0 FROM _seats JOIN _games USING (game_key)
    WHERE practice AND (
        list_contains($events::VARCHAR[], event)
        OR (seat > 1 AND list_contains($players::VARCHAR[], player))
    )
"""


@dataclass(frozen=True)
class Filters:
    """`player` keeps that player's seats, and `opponent` the seats that face that one."""

    player: str | None = None
    opponent: str | None = None
    event: str | None = None
    preset: str | None = None
    player_count: int | None = None
    since: datetime.date | None = None
    until: datetime.date | None = None
    variant: str | None = None
    # All who must be on the side of the `player`, and on that of the `opponent`.
    team: tuple[str, ...] | None = None
    rival_team: tuple[str, ...] | None = None
    # Only these games, by their keys in the archive.
    keys: tuple[int, ...] | None = None
    # The event's other spellings in the archive, which `checked` finds.
    event_also_spelled: tuple[str, ...] = ()
    stage: str | None = None
    # All that it stands for in the archive, which `checked` finds.
    stages: tuple[str, ...] | None = None
    # False leaves out the games of `play`.
    practice: bool | None = None
    # Whether the event of such games is named, or one of their bots, which `checked` finds.
    asks_for_practice: bool = False

    def checked(self, database: Database) -> "Filters":
        """With the archive's own spellings. An unknown name is an error."""
        if not all(isinstance(day, datetime.date | None) for day in (self.since, self.until)):
            raise ScopaError(tr("since and until are dates"))
        spellings = find_event(database, self.event) if self.event else []
        spelled = replace(
            self,
            player=self.player and find_player(database, self.player),
            opponent=self.opponent and find_player(database, self.opponent),
            event=spellings[0] if spellings else self.event,
            event_also_spelled=tuple(spellings[1:]),
            stages=tuple(find_stages(database, self.stage)) if self.stage else None,
            preset=self.preset and read_preset(self.preset),
        )
        if not (spellings or spelled.player or spelled.opponent):
            return spelled
        named = {"events": spellings, "players": [spelled.player, spelled.opponent]}
        return replace(spelled, asks_for_practice=database.value(_NAMES_PRACTICE, named))

    @property
    def ranked(self) -> "Filters":
        """For the league, the ratings and a site's index."""
        return self if self.asks_for_practice else replace(self, practice=False)

    @property
    def parameters(self) -> dict[str, object]:
        """The filters that are set, as the parameters of `seats`."""
        given = {name: getattr(self, name) for name in _CONDITIONS}
        if self.event is not None:
            given["event"] = [self.event, *self.event_also_spelled]
        return {name: value for name, value in given.items() if value is not None}

    @property
    def seats(self) -> str:
        """A query for the chosen seats, each with its game's columns."""
        where = " AND ".join(_CONDITIONS[name] for name in self.parameters) or "true"
        return f"FROM _seats AS seats JOIN _games USING (game_key) WHERE {where}"

    def game_keys(self, database: Database) -> list[int]:
        """The chosen games, in order of play."""
        query = f"""
            SELECT game_key FROM _games WHERE game_key IN (SELECT game_key {self.seats})
            ORDER BY {ORDER_OF_PLAY}
        """
        return database.column(query, self.parameters)
