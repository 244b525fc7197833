"""A batch of packed games as frames for the archive's tables."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from scopa_logs.game.cards import SETTEBELLO
from scopa_logs.game.primiera import PRIMIERA_VALUE
from scopa_logs.store import packing
from scopa_logs.store.packing import GameRow, Packed

col = pl.col


class NewGame(NamedTuple):
    key: int
    id: str
    # Under the archive's names.
    players: list[str]
    packed: Packed


def frames_of(games: Sequence[NewGame]) -> Iterator[tuple[str, pl.DataFrame]]:
    """Each table's name and new rows."""
    rows = [(game.key, game.id, *game.packed.row) for game in games]
    frame = _from_rows(rows, "game_key", "game_id", *GameRow._fields)
    yield "_games", frame.with_columns(col("time").cast(pl.String).str.extract(r"^([0-9:.]+)"))
    yield "_records", _from_rows([(g.key, g.packed.events) for g in games], "game_key", "events")
    seats = [
        (game.key, seat, player, *standing)
        for game in games
        for seat, (player, standing) in enumerate(
            zip(game.players, game.packed.seats, strict=True), 1
        )
    ]
    yield "_seats", _from_rows(seats, "game_key", "seat", "player", "side", "points", "won", "drew")
    problems = [(game.key, *problem) for game in games for problem in game.packed.problems]
    columns = ("game_key", "round", "ply", "line", "code", "seat", "message")
    yield "_problems", _from_rows(problems, *columns)
    yield "_round_sides", _round_sides(games)
    yield "_plays", _plays(games)


def _from_rows(rows: Sequence[tuple[object, ...]], *columns: str) -> pl.DataFrame:
    return pl.DataFrame(dict(zip(columns, map(list, zip(*rows, strict=True)), strict=False)))


def _numbers(chunks: Iterable[bytes], width: int = 1) -> NDArray[np.int64]:
    return np.frombuffer(b"".join(chunks), np.int64).reshape(-1, width)


def _keyed(games: Sequence[NewGame], chunks: list[bytes], columns: Sequence[str]) -> pl.DataFrame:
    counts = [len(chunk) // (8 * len(columns)) for chunk in chunks]
    keys = np.repeat([game.key for game in games], counts)
    numbers = _numbers(chunks, len(columns))
    return pl.DataFrame({"game_key": keys, **dict(zip(columns, numbers.T, strict=True))})


def _round_sides(games: Sequence[NewGame]) -> pl.DataFrame:
    frame = _keyed(games, [game.packed.sides for game in games], packing.SIDE_COLUMNS)
    bests = [col(f"best_{suit}") for suit in (1, 2, 3, 4)]
    sevens, sixes, aces = (
        pl.sum_horizontal(best == PRIMIERA_VALUE[value] for best in bests) for value in (7, 6, 1)
    )
    frame = frame.with_columns(
        primiera_sum=pl.sum_horizontal(bests),
        suits=pl.sum_horizontal(best > 0 for best in bests),
        points=pl.sum_horizontal(packing.SIDE_COLUMNS[-6:]),
        # Orders piles as players compare them: by sevens, then sixes, then aces.
        make_up=sevens * 25 + sixes * 5 + aces,
    )
    keys = ["game_key", "round"]
    others = (
        frame.select(*keys, "side")
        .join(frame, on=keys, suffix="_other")
        .filter(col("side") != col("side_other"))
        .sort("rank", "primiera_sum", descending=True)
        .group_by(*keys, "side")
        .agg(
            others_scope=col("scope").sum(),
            others_points=col("points").sum(),
            most_other_scope=col("scope").max(),
            most_other_points=col("points").max(),
            rival_rank=col("rank").first(),
            rival_sum=col("primiera_sum").first(),
            rival_make_up=col("make_up").first(),
            rival_suits=col("suits").first(),
        )
    )
    won, by_sum = col("won_primiera") == 1, col("by_sevens") == 0
    # A side forfeits when its missing suit ranks it apart from its sum, and it does not win.
    short = (col("suits") < 4) & by_sum & (col("rank") != col("primiera_sum"))
    tied = col("rank") == col("rival_rank")
    outcome = (
        pl.when(won).then(pl.lit("won"))
        .when(short & ((col("rank") == 0) | (col("suits") < col("rival_suits"))))
        .then(pl.lit("forfeited"))
        .when(tied).then(pl.lit("tied"))
        .otherwise(pl.lit("lost"))
    )  # fmt: skip
    own, rival = col("make_up"), col("rival_make_up")
    decider = (
        pl.when(~won).then(None)
        .when(by_sum & (col("rival_suits") < col("suits"))).then(pl.lit("a missing suit"))
        .when(own < rival).then(pl.lit("lower cards"))
        .when(own // 25 > rival // 25).then(pl.lit("sevens"))
        .when(own // 5 > rival // 5).then(pl.lit("sixes"))
        .when(own > rival).then(pl.lit("aces"))
        .otherwise(pl.lit("lower cards"))
    )  # fmt: skip
    return (
        frame.join(others, on=[*keys, "side"], maintain_order="left")
        .with_columns(
            primiera_margin=col("primiera_sum") - col("rival_sum"),
            primiera_outcome=outcome,
            primiera_decider=decider,
        )
        .drop("^(best|rival)_.*$", "rank", "by_sevens", "make_up")
    )


def _plays(games: Sequence[NewGame]) -> pl.DataFrame:
    packs = [game.packed for game in games]
    rounds = _keyed(games, [packed.rounds for packed in packs], packing.ROUND_COLUMNS)
    lengths = rounds["length"].to_numpy()
    table, card, take, scopa = _numbers((packed.plays for packed in packs), 4).T
    frame = rounds.cast(pl.Int32)[np.repeat(np.arange(len(lengths)), lengths)].with_columns(
        index=np.arange(len(card)) - np.repeat(lengths.cumsum() - lengths, lengths),
        on_table=table,
        card=card,
        take=take,
        scopa=scopa == 1,
        hand=_numbers(packed.hands for packed in packs).ravel(),
        flags=np.frombuffer(b"".join(packed.flags for packed in packs), np.uint8),
    )
    index, seat = col("index"), (col("dealer") + 1 + col("index")) % col("players")

    def flagged(flag: int) -> pl.Expr:
        return col("flags") & flag != 0

    def has_settebello(cards: pl.Expr) -> pl.Expr:
        return cards & SETTEBELLO != 0

    # A breach is a mistake of its own kind, and a sweep by one is nobody's gift.
    answered = (
        (index + 1 < col("length")) & ~flagged(packing.BREACH) & ~flagged(packing.BREACH).shift(-1)
    )
    could_sweep = flagged(packing.COULD_SWEEP) & (index < col("scoring_plays"))
    could_be_swept = answered & (index + 1 < col("scoring_plays"))
    return frame.select(
        "game_key", "round", "card", "take", "hand", "on_table", "scopa",
        ply=index + 1,
        deal=index // col("per_deal") + 1,
        seat=seat + 1,
        side=seat % col("sides") + 1,
        is_dealer=seat % col("sides") == col("dealer") % col("sides"),
        counted=col("counted") == 1,
        passed_scopa=pl.when(could_sweep).then(~col("scopa")),
        passed_settebello=pl.when(flagged(packing.COULD_WIN_SETTEBELLO)).then(
            (col("take") == 0) | ~has_settebello(col("card") | col("take"))
        ),
        gave_scopa=pl.when(could_be_swept).then(col("scopa").shift(-1)),
        gave_settebello=pl.when(answered & has_settebello(col("hand") | col("on_table"))).then(
            has_settebello(col("take").shift(-1))
        ),
    )  # fmt: skip
