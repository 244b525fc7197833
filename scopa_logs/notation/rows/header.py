"""A game's `game` event, gathered from its rows."""

import re
from contextlib import suppress

from scopa_logs.game.rules import Rules, format_spec
from scopa_logs.game.rules_spec import RulesError, fewest_players, rules_for
from scopa_logs.notation.input.fields import HEADER, simplified
from scopa_logs.notation.notes import Topic
from scopa_logs.notation.raw import raw_event
from scopa_logs.notation.rows.row import Reading, Row
from scopa_logs.notation.typed_values import read_names
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted

_NUMBER_OR_NOTHING = re.compile(r"([0-9]+([.,]0*)?|[0-9]([.,][0-9]+)?E\+0[0-9])?")
# They recur in the next evening's file, even if not in this one.
_LEGS = ("andata", "ritorno", "bella", "rivincita", "spareggio", "firstleg", "secondleg", "ida",
         "vuelta")  # fmt: skip


class RowsHeader:
    def __init__(self, first_row: Row, reading: Reading) -> None:
        self._reading = reading
        self.label = str(first_row.values.get("game", ""))
        self.event = raw_event("game")
        # A bare number only groups rows: every evening's sheet starts again at 1.
        if _NUMBER_OR_NOTHING.fullmatch(self.label):
            return
        if simplified(self.label) in _LEGS or reading.recurs(self.label):
            message = tr(
                "{label} stands for more than one game, and so is not used as an id",
                label=quoted(self.label),
            )
            reading.notes.remark(Topic.LABEL, first_row, message)
        else:
            self.event.put("id", self.label)

    def read(self, row: Row) -> bool:
        """Any row may give a key, and the first to do so counts. Says whether this one did."""
        fields = self.event.fields
        new_keys = [key for key in HEADER if key in row.values and not fields.get(key)]
        for key in new_keys:
            written = row.values[key]
            if key == "players" and isinstance(written, str):
                written = read_names(written)
            self.event.put(key, written)
        return bool(new_keys)

    def seat(self, players: list[str], side_count: int) -> None:
        """Take the players of a score, which shows whether four played in pairs."""
        self.event.put("players", players)
        rules = self._rules_text()
        if len(players) == 4 and "teams" not in rules.lower():
            teams = "teams=true" if side_count == 2 else "teams=false"
            self.event.put("rules", f"{rules},{teams}")

    def rules(self) -> Rules:
        """As far as they are known yet. If they are wrong, the header is refused in the end."""
        text = self._rules_text()
        with suppress(RulesError):
            return rules_for(text, fewest_players(text))
        with suppress(RulesError):
            return rules_for(text, 4)
        return Rules()

    def _rules_text(self) -> str:
        written = self.event.fields.get("rules") or self._reading.normalizer.default_rules
        return format_spec(written if isinstance(written, dict) else str(written))
