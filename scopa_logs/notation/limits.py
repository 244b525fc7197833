"""How large input may be. Past any of these comes `too-large`; all are far above real use."""

MEGABYTE = 1 << 20

LINE_BYTES = MEGABYTE
NESTING = 64
EVENTS_IN_GAME = 100_000
GAME_BYTES = 16 * MEGABYTE
# Of a game of Board Game Arena, which is replayed under each of the site's rules that may fit.
PLAYS_IN_SITE_LOG = 4000
NAME_LENGTH = 200
CARDS_IN_LIST = 40
# JSON arrays and workbooks cannot be streamed. Counted after unpacking.
WHOLE_FILE_BYTES = 64 * MEGABYTE
# A workbook with its empty rows, which are dropped as they are unpacked.
UNPACKED_BYTES = 512 * MEGABYTE
# The encoding is told from so much of a file.
ENCODING_BYTES = 16 * MEGABYTE
SHEET_CELLS = 10_000_000
