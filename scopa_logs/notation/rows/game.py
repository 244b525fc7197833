"""One game, as its rows are read: its `game` event, and the builder that gets its other events."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from scopa_logs.game.rules import PRESETS_FOR_FOUR, Rules, format_spec
from scopa_logs.notation.builder import RecordBuilder
from scopa_logs.notation.input.fields import HEADER
from scopa_logs.notation.input.notes import Topic
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.raw import RawEvent
from scopa_logs.notation.rows.row import FileNotes, Row, RowContext
from scopa_logs.notation.rows.stage_cells import label_is_a_stage
from scopa_logs.notation.rules_text import fewest_players, parse_spec, rules_for
from scopa_logs.notation.rules_words import RulesError
from scopa_logs.notation.typed_values import read_names, team_size_in
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted

_NUMBER_OR_NOTHING = re.compile(r"([0-9]+([.,]0*)?|[0-9]([.,][0-9]+)?E\+0[0-9])?")


def label_is_an_id(label: str) -> bool:
    """Whether a `game` cell names one game for good, or only groups its rows.

    A bare number only groups them, since every evening's sheet starts again at 1. So does a stage,
    since every cup has a `Finale`.
    """
    return not _NUMBER_OR_NOTHING.fullmatch(label) and not label_is_a_stage(label)


class GameBuilder:
    def __init__(self, first_row: Row, context: RowContext) -> None:
        self.context = context
        self.first_row = first_row
        self.label = str(first_row.values.get("game", ""))
        self.header = RawEvent("game")
        self.builder = RecordBuilder(context.facts)
        self.builder.add(self.header, first_row.origin("game"))
        self._has_rules_of_title = False
        self.is_refused = False
        if label_is_an_id(self.label):
            self.header.put("id", self.label)
        elif label_is_a_stage(self.label):
            self.builder.stage_label = self.label

    def read_header(self, row: Row) -> bool:
        """Any row may give a key, and the first to do so counts. Says whether this one did."""
        fields = self.header.fields
        new_keys = [key for key in HEADER if key in row.values and not fields.get(key)]
        for key in new_keys:
            written = row.values[key]
            if key == "players" and isinstance(written, str):
                self.header.team_size = team_size_in(written)
                written = read_names(written)
            elif key == "rules":
                self._has_rules_of_title = row.title_rules is not None
            self.header.put(key, written)
        return bool(new_keys)

    def seat(self, players: Sequence[object], side_count: int | None = None) -> None:
        """`side_count` is that of a score, which shows whether they played in teams."""
        self.header.put("players", players)
        if self._has_rules_of_title:
            self._check_rules_of_title(len(players))
        if len(players) not in (4, 6) or not side_count:
            return
        if side_count < len(players):
            self.header.team_size = len(players) // side_count
        elif "team" not in self._rules_text().lower():
            self.header.put("rules", f"{self._rules_text()},teams=false")

    def _check_rules_of_title(self, players: int) -> None:
        """Keep a title's rules, unless they need four players and this game has another number."""
        rules = self._rules_text()
        if players == 4 or parse_spec(rules)[0] not in PRESETS_FOR_FOUR:
            message = tr("the rules {rules} were taken from a title or an event", rules=rules)
            self.context.notes.remark(Topic.STATED_RULES, self.first_row, message)
        else:
            del self.header.fields["rules"]
            message = tr("a title or an event says {rules}, but that is for four", rules=rules)
            self.context.notes.remark(Topic.OVERRULED_RULES, self.first_row, message)

    def rules(self) -> Rules:
        """As far as they are known yet. If they are wrong, the header is refused in the end."""
        return _rules_at_smallest_table(self._rules_text())

    def _rules_text(self) -> str:
        written = self.header.fields.get("rules") or self.context.facts.default_rules
        return format_spec(written if isinstance(written, dict) else str(written))

    def refuse(self, error: Unreadable, row: Row) -> None:
        """Make the whole game unreadable. The first reason counts."""
        if not self.is_refused:
            self.builder.refuse(error.as_fault("game", self.header.fields), row.origin(error.key))
            self.is_refused = True


@lru_cache(maxsize=256)
def _rules_at_smallest_table(text: str) -> Rules:
    with suppress(RulesError):
        return rules_for(text, fewest_players(text))
    with suppress(RulesError):
        return rules_for(text, 4)
    return Rules()


def remark_on_label(label: str, row: Row, notes: FileNotes) -> None:
    message = tr(
        "{label} stands for more than one game, and so is not used as an id", label=quoted(label)
    )
    notes.remark(Topic.LABEL, row, message)
