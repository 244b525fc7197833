"""Small valid inputs for each target, from which mutations start."""

import json

from scopa_logs.notation.formats import WRITABLE
from tests.games import result_only, simulated, text_of, without

_SHORT = simulated(
    "table_size=34,rounds=2,kings_redeal=false", id="g", date="2026-03-14", time="20:30"
)
_GAMES = [
    _SHORT,
    without(simulated("rounds=1"), "deal"),
    simulated(players=4)[:9],
    result_only([11, 7], rules="classic"),
]
_FLAT = '{"game":"a","round":1,"player":"A","card":"7D","take":["7C"],"table":"7C 1D 2D 3D"}\n'
_RESULTS = "Title\ndata;side 1;side 2;punti 1;punti 2;rules\n03/14/26;A & B;C/D;11;7;family\n"


def _written(name):
    return [WRITABLE[name].preamble + WRITABLE[name].write(events, 1) for events in _GAMES]


SEEDS = {
    "cards": [b"7D + sette di denari, coins-7 KS 12 de copas", "10♣ settebello".encode()],
    "events": [
        *_written("jsonl"),
        json.dumps(_SHORT, indent=1).encode(),
        text_of(_SHORT).encode("utf-16"),
        _FLAT.encode(),
    ],
    "shorthand": [
        *_written("shorthand"),
        b"Players: A, B\nRound: 1D 2D 3D 5C\n5Dx 3Cx* # c\nNote: n\nMeta: {}\nConceded: A",
    ],
    "sheets": [*_written("csv"), _RESULTS.encode()],
}
