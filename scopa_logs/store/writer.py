"""Adding, moving and deleting games, as parts of a journalled change."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import polars as pl
import numpy as np
from polars import col

from scopa_logs.game.cards import SETTEBELLO
from scopa_logs.store import tables
from scopa_logs.store.connection import Database
from scopa_logs.store.journal import Journal
from scopa_logs.store.packing import Packed
from scopa_logs.store.rows import (
    GAME_COLUMN_NAMES,
    ExtraRow,
    GameInfo,
    GameRow,
    Placement,
    PlayColumns,
    ProblemRow,
    RoundFacts,
    SeatRow,
    SheetSideRow,
    SideRow,
    english_message,
    with_id,
)
from scopa_logs.store.tables import GAME_TABLES, GRADE_TABLES

_YES_OR_NO = ("counted", "scopa", "breach", "could_sweep", "could_win_settebello")
# So many are made into frames at once. DuckDB writes a large insert straight to the file.
_BATCH_PLAYS = 500_000
# A game's other rows take about as much memory as this many plays.
_PLAYS_PER_GAME = 20
_MOVE_GAMES = """
    UPDATE _games SET source = new.source, line = new.line, home = new.home, place = new.place,
        after_time = new.after_time
    FROM _frame AS new WHERE new.game_key = _games.game_key
"""


class NewGame(NamedTuple):
    info: GameInfo
    packed: Packed


def frames_of(games: Sequence[NewGame]) -> Iterator[tuple[str, pl.DataFrame]]:
    """Each table's name and its new rows. One at a time, to hold less memory."""
    keys = [game.info.key for game in games]
    packs = [game.packed for game in games]

    game_rows = _frame(GameRow._fields, keys, [[packed.row] for packed in packs])
    yield (
        "_games",
        game_rows.rename(GAME_COLUMN_NAMES).with_columns(
            *placements_frame({game.info.key: game.info.placement for game in games}),
            game_id=pl.Series([game.info.id for game in games]),
            given_id=pl.Series([game.info.given_id for game in games]),
            # Times are local, so any offset is dropped.
            time=col("time").cast(pl.String).str.extract(r"^([0-9:.]+)"),
        ),
    )
    yield "_records", pl.DataFrame({"game_key": keys, "events": [p.events for p in packs]})
    seats = _frame(SeatRow._fields, keys, [packed.seats for packed in packs])
    players = pl.Series([player for game in games for player in game.info.players])
    yield "_seats", seats.with_columns(player=players)
    yield "_problems", _frame(ProblemRow._fields, keys, [packed.problems for packed in packs])
    yield "_round_sides", _frame(SideRow._fields, keys, [packed.sides for packed in packs])
    sheet_sides = [packed.sheet_sides for packed in packs]
    yield "_sheet_sides", _frame(SheetSideRow._fields, keys, sheet_sides)
    yield "_extras", _frame(ExtraRow._fields, keys, [packed.extras for packed in packs])
    yield "_plays", _plays_frame(keys, packs)


def placements_frame(by_key: Mapping[int, Placement]) -> pl.DataFrame:
    return _frame(Placement._fields, list(by_key), [[placement] for placement in by_key.values()])


def _frame(
    columns: Sequence[str], keys: Sequence[int], rows_by_game: Sequence[Sequence[Sequence[object]]]
) -> pl.DataFrame:
    """All the games' rows, each with its `game_key`."""
    game_keys = np.repeat(keys, [len(rows) for rows in rows_by_game])
    all_rows = [row for rows in rows_by_game for row in rows]
    frame = pl.DataFrame(all_rows, schema=columns, orient="row", infer_schema_length=None)
    return frame.with_columns(game_key=pl.Series(game_keys))


def _plays_frame(keys: Sequence[int], packs: Sequence[Packed]) -> pl.DataFrame:
    rounds = _frame(RoundFacts._fields, keys, [packed.rounds for packed in packs]).cast(pl.Int32)
    # A row for each play, with the facts of its round and its index in that round.
    plays = (
        rounds.filter(col("play_count") > 0)
        .with_columns(index=pl.int_ranges("play_count", dtype=pl.Int32))
        .explode("index")
        .with_columns(_play_column(name, packs) for name in PlayColumns._fields)
        .cast(dict.fromkeys(_YES_OR_NO, pl.Boolean))
    )
    # `Round.seat_at` and `Rules.side_of`, for a whole column at once.
    seat = (col("dealer_index") + 1 + col("index")) % col("players")
    side = seat % col("sides")
    return plays.select(
        ["game_key", "round", "card", "take", "hand", "on_table", "scopa", "counted"],
        ply=col("index") + 1,
        deal=col("index") // col("plays_per_deal") + 1,
        seat=seat + 1,
        side=side + 1,
        is_dealer=side == col("dealer_index") % col("sides"),
        **_chances(),
    )


def _play_column(name: str, packs: Sequence[Packed]) -> pl.Series:
    joined = b"".join(getattr(packed.plays, name) for packed in packs)
    return pl.Series(name, np.frombuffer(joined, np.int8 if name in _YES_OR_NO else np.int64))


def _chances() -> dict[str, pl.Expr]:
    """Each is null without the opportunity, and otherwise says whether it happened."""
    index, next_index = col("index"), col("index") + 1
    # A play that broke a rule is not counted here, nor is what a reply that broke one took.
    legal = ~col("breach")
    # `shift(-1)` is the next row, which after a round's last play is of another round or game.
    has_legal_reply = legal & (next_index < col("play_count")) & legal.shift(-1)
    could_sweep = legal & col("could_sweep") & (index < col("plays_that_can_scopa"))
    could_be_swept = has_legal_reply & (next_index < col("plays_that_can_scopa"))
    could_win_settebello = legal & col("could_win_settebello")
    won_settebello = (col("take") != 0) & _has_settebello(col("card") | col("take"))
    could_give_settebello = has_legal_reply & _has_settebello(col("hand") | col("on_table"))
    return {
        "passed_scopa": pl.when(could_sweep).then(~col("scopa")),
        "gave_scopa": pl.when(could_be_swept).then(col("scopa").shift(-1)),
        "passed_settebello": pl.when(could_win_settebello).then(~won_settebello),
        "gave_settebello": pl.when(could_give_settebello).then(
            _has_settebello(col("take").shift(-1))
        ),
    }


def _has_settebello(card_sets: pl.Expr) -> pl.Expr:
    return (card_sets & SETTEBELLO) != 0


def last_key(database: Database) -> int:
    """The highest key ever given. `undo` leaves it, so that no key comes to mean another game."""
    return int(database.value("SELECT value FROM _archive WHERE key = 'last_game_key'"))


def set_last_key(database: Database, key: int) -> None:
    database.run("UPDATE _archive SET value = ? WHERE key = 'last_game_key'", [key])


def insert_games(database: Database, games: Iterable[NewGame]) -> None:
    batch: list[NewGame] = []
    plays = 0
    for game in games:
        batch.append(game._replace(packed=_as_the_archive_has_it(game)))
        plays += game.packed.row.play_count + _PLAYS_PER_GAME
        if plays >= _BATCH_PLAYS:
            _insert_batch(database, batch)
            batch, plays = [], 0
    if batch:
        _insert_batch(database, batch)


def _insert_batch(database: Database, games: Sequence[NewGame]) -> None:
    for table, frame in frames_of(games):
        database.insert(table, frame)
    tables.add(database, tables.OF_PLAYS, [game.info.key for game in games])


def _as_the_archive_has_it(game: NewGame) -> Packed:
    """With the archive's id in its record, and the archive's names in its breaches' messages."""
    packed, players = game.packed, list(game.info.players)
    if game.info.given_id and game.info.id != packed.row.given_id:
        packed = packed._replace(events=with_id(packed.events, game.info.id))
    if packed.problems and players != packed.row.written_players:
        problems = [
            row._replace(message=english_message(row.recipe, players)) for row in packed.problems
        ]
        packed = packed._replace(problems=problems)
    return packed


def delete_rows(journal: Journal, tables: Sequence[str], keys: Sequence[int]) -> None:
    journal.keep(tables, keys)
    journal.database.delete([*tables, "_ratings"], "game_key", keys)


def take_out(journal: Journal, keys: Sequence[int]) -> None:
    """Delete games, and note them, so that no file brings them back unasked."""
    if keys:
        journal.keep(["_removed"], keys)
        query = "INSERT INTO _removed FROM _game_info WHERE game_key IN (SELECT unnest(?))"
        journal.database.run(query, [keys])
        delete_rows(journal, GAME_TABLES, keys)


def copy_grades(database: Database, old_key_by_new: Mapping[int, int]) -> None:
    """For games that are stored anew under other ids. Their drills go with them."""
    if not old_key_by_new:
        return
    keys = pl.DataFrame({"new": list(old_key_by_new), "old": list(old_key_by_new.values())})
    for table in (*GRADE_TABLES, "_drills"):
        with database.showing(keys):
            database.run(f"""
                INSERT INTO {table} SELECT {table}.* REPLACE (keys.new AS game_key)
                FROM {table} JOIN _frame AS keys ON keys.old = game_key
            """)


def move_games(journal: Journal, placements: Mapping[int, Placement]) -> None:
    if placements:
        journal.keep(["_games"], placements)
        with journal.database.showing(placements_frame(placements)):
            journal.database.run(_MOVE_GAMES)
