"""How large input may be. Past any of these comes `too-large`; all are far above real use."""

LINE_BYTES = 1 << 20
NESTING = 64
EVENTS_IN_GAME = 100_000
GAME_BYTES = 16 << 20
NAME_LENGTH = 200
CARDS_IN_LIST = 40
# JSON arrays and sheets cannot be streamed. Counted after unpacking.
WHOLE_FILE_BYTES = 64 << 20
SHEET_CELLS = 10_000_000
