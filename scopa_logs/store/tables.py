"""The private tables, grouped by when their rows are written."""

from scopa_logs.store.summaries import OF_GRADES, OF_PLAYS

# These come from a game's record.
RECORD_TABLES = (
    "_games", "_records", "_seats", "_round_sides", "_sheet_sides", "_extras", "_plays",
    "_problems", *OF_PLAYS,
)  # fmt: skip
GRADE_TABLES = ("_analyses", "_decisions", *OF_GRADES)
# All that a game has, but for its ratings, which follow from the others.
GAME_TABLES = (*RECORD_TABLES, *GRADE_TABLES, "_drills")

# By table, the column by which its rows are replaced.
KEY_COLUMNS = dict.fromkeys(GAME_TABLES, "game_key") | {
    "_names": "spelling",
    "_files": "path",
    "_file_games": "path",
    "_removed": "game_key",
}
