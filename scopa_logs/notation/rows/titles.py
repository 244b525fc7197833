"""What a tab's name or a title says of the rows below it: their date, stage or rules, or `void`."""

import re

from scopa_logs.game.codes import Code
from scopa_logs.notation.dates import date_in, mentions_a_day, read_date
from scopa_logs.notation.input.notes import Topic
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.rows.layout import SheetKind
from scopa_logs.notation.rows.row import FileNotes, Row
from scopa_logs.notation.rows.stage_cells import own_stage, set_stage
from scopa_logs.notation.rows.unread import set_rules, unclear_rules
from scopa_logs.notation.rows.void import is_title_of_void_games
from scopa_logs.notation.rules_words import RulesError, names_a_game
from scopa_logs.notation.stages import narrowed, stage_within, stands_alone
from scopa_logs.notation.stated_rules import Settings, rules_in_title, within
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted

# The date in such a title is that of the file, or the name of a street.
_NOT_OF_THE_GAMES = re.compile(
    r"\b(export|esport|updat|aggiorn|print|stampat|generat|creat|download|scaricat|as of\b"
    r"|(riepilogo|classifica|situazione|risultati) (fino )?al [0-9]"
    r"|(via|viale|piazza|corso|largo) [0-9])",
    re.IGNORECASE,
)
_NEW_EVENING = re.compile(r"\b(giornata|serata|evening|matchday|week)\b", re.IGNORECASE)
# What may follow a stage, as in `Finale a 21` or `Giornata 3 del 14 marzo`.
_TARGET_OR_DATE = re.compile(r" (?:a|ai|agli|to|del) [0-9]", re.IGNORECASE)


def _opens_an_evening(text: str) -> bool:
    return bool(date_in(text) or mentions_a_day(text) or _NEW_EVENING.search(text))


def _stage_in(title: str) -> str | None:
    return stage_within(_TARGET_OR_DATE.sub(",", title))


def is_title(text: str) -> bool:
    """Whether a text that is alone in its row says something of the rows below it."""
    if _opens_an_evening(text) or is_title_of_void_games(text) or _stage_in(text):
        return True
    try:
        return rules_in_title(text) is not None
    except RulesError:
        return True


class Titles:
    """Give it each title and each row of a sheet, in order."""

    def __init__(self, tab_name: str | None, options: ReadOptions, notes: FileNotes) -> None:
        self._options = options
        self._notes = notes
        self._date: str | None = None
        # A title that opens an evening without a whole date. Its rows must not get the last one's.
        self._undated_title: str | None = None
        self._is_remarked_on = False
        self._tab_date: str | None = None
        # As the titles above the headings state them, and as they stand now.
        self._top_rules: Settings = {}
        self._rules: Settings = {}
        self._rules_error: Unreadable | None = None
        # A title that has stated rules, until a row follows it.
        self._rules_without_rows: str | None = None
        # Whether all of the tab is void, whether the next row is, and whether that list has begun.
        self._is_void_tab = False
        self._is_void = False
        self._has_void_rows = False
        # The stage that the titles give, and the last that was a group or a knock-out round.
        self._stage: str | None = None
        self._wider_stage: str | None = None
        # The last row that gave a stage of its own, and that stage.
        self._above: tuple[Row, str] | None = None
        if tab_name:
            self.take(tab_name, is_below_headings=False)
            self._tab_date = self._date

    def take(self, text: str, is_below_headings: bool) -> None:
        self._take_date(text, is_below_headings)
        self._take_stage(text)
        if is_title_of_void_games(text):
            self._is_void = True
            self._has_void_rows = False
            if not is_below_headings:
                self._is_void_tab = True
        else:
            self._is_void = self._is_void_tab
        if not self._options.names("rules"):
            self._take_rules(text, is_below_headings)

    def _take_stage(self, text: str) -> None:
        self._above = None
        if stage := _stage_in(text):
            self._stage = narrowed(self._wider_stage, stage)
            if stands_alone(stage):
                self._wider_stage = stage

    def _take_rules(self, text: str, is_below_headings: bool) -> None:
        """The titles at the top add up. A later one that names a game starts again from them."""
        try:
            stated = rules_in_title(text)
        except RulesError as error:
            # The flag overrules a title, and so settles one that is unclear.
            self._rules_error = None if self._options.rules else unclear_rules(error, text)
            return
        if stated is None:
            return
        if stated:
            self._rules_without_rows = text
        if is_below_headings and names_a_game(text):
            self._rules = within(self._top_rules, stated, text)
        else:
            self._rules = self._rules | stated
        if not is_below_headings:
            self._top_rules = self._rules
        self._rules_error = None

    def _take_date(self, text: str, is_below_headings: bool) -> None:
        if _NOT_OF_THE_GAMES.search(text):
            return
        if date := date_in(text):
            self._date, self._undated_title = date, None
        elif is_below_headings and _opens_an_evening(text):
            self._date, self._undated_title = None, text
        elif mentions_a_day(text) and not self._date:
            self._undated_title = text
        else:
            return
        self._is_remarked_on = False
        if is_below_headings:
            # A tab may hold several evenings, each under its own title.
            self._tab_date = None

    def supply(self, row: Row) -> None:
        """Give a row the date, the stage and the rules that it lacks."""
        self._supply_stage(row)
        self._supply_date(row)
        self._rules_without_rows = None
        row.is_void = self._is_void
        self._has_void_rows = self._is_void
        if "rules" in row.values:
            return
        if self._rules_error:
            row.error = row.error or self._rules_error
        elif self._rules:
            set_rules(row, self._rules, self._options, self._notes)
            row.title_rules = self._rules

    def take_break(self) -> None:
        """An empty row, or further headings. That ends a list of void games."""
        if self._has_void_rows:
            self._is_void = self._is_void_tab

    def finish(self, last_title: Row) -> None:
        """A title at the foot of a sheet may be meant for the rows above it."""
        if self._rules_without_rows and not self._options.rules:
            message = tr(
                "{written} has no games below it, and so was not read as their rules: "
                "move it above the headings, or pass --rules",
                written=quoted(self._rules_without_rows),
            )
            self._notes.remark(Topic.UNREAD_RULES, last_title, message)

    def _supply_stage(self, row: Row) -> None:
        """A result without a date of its own repeats the stage above, within one event."""
        stage = own_stage(row)
        if stage:
            self._above = (row, stage) if row.layout.kind is SheetKind.RESULTS else None
        elif self._above:
            above, stage_above = self._above
            event = above.values.get("event")
            if row.date_cell or row.values.get("event", event) != event:
                self._above = None
            else:
                stage = stage_above
        set_stage(row, narrowed(self._stage, stage))

    def _supply_date(self, row: Row) -> None:
        """A row's own date overrules all the titles so far."""
        if "date" in row.values:
            self._date = self._undated_title = None
        elif self._undated_title:
            row.is_under_dateless_title = True
            message = tr(
                "{title} gives no whole date, with its year, so the games below it have none",
                title=quoted(self._undated_title),
            )
            self._remark_once(Topic.NO_DATE, row, message)
        elif self._date:
            row.values["date"] = self._date
            self._check_against_tab(row, self._date)

    def _check_against_tab(self, row: Row, date: str) -> None:
        if self._tab_date and not _days_meant(self._tab_date) & _days_meant(date):
            message = tr(
                "the tab's name says {tab_date}, but its title says {title_date}",
                tab_date=quoted(self._tab_date),
                title_date=quoted(date),
            )
            hint = tr("correct one of them, or give the rows a date")
            row.error = row.error or Unreadable(Code.BAD_RECORD, message, hint)
        else:
            message = tr(
                "the date {date} was taken from a title or a tab's name", date=quoted(date)
            )
            self._remark_once(Topic.TITLE_DATE, row, message)

    def _remark_once(self, topic: Topic, row: Row, message: str) -> None:
        if not self._is_remarked_on:
            self._notes.remark(topic, row, message)
            self._is_remarked_on = True


def _days_meant(written: str) -> set[str]:
    """`date_in` gives only what can be read, though perhaps in two ways."""
    return {read_date(written, lambda: "dmy").date, read_date(written, lambda: "mdy").date}
