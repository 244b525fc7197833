"""Small valid inputs for each target, from which mutations start."""

import json

from scopa_logs.notation.formats import WRITABLE
from tests.bga import SiteLog
from tests.games import result_only, simulated, text_of, without
from tests.logs import nested, rounds_of, turns_of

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
_ROUNDS = "smazzata;coppia a;coppia b;risultato\n1;A - B;C e D;6-1\n2;;;5-0\nTotale;;;11-1\n"
_SCORESHEET = (
    "game;round;side;cards;coins;settebello;primiera;scope;napola;points;dealer\n"
    "1;1;A;x;6;1;;2;;5;B\n;;B;;4;;x;;;1;\n;2;B;x;x;x;x;ii;;;A\n;;A\n"
)
_MOVES = "player,move,table,table after\nA,7Dx4B+3S,4B 3S 9C 2D,9C 2D\nB,9Sx,9C 2D,2D\n"
_ONE_ROUND = simulated("rounds=1")
NESTED = {
    "game": "m",
    "players": _ONE_ROUND[0]["players"],
    "hands": [
        {
            "table": rounds_of(_ONE_ROUND)[0]["opening"],
            "round score": [2, 2],
            "turns": [
                {"player": turn["who"], "card": turn["card"], "take": turn["won"], "ms": 1}
                for turn in turns_of(_ONE_ROUND, "who", "card", "won")
            ],
        }
    ],
}
UNKNOWN_LOG = nested(_ONE_ROUND, "who", "won", "before", "after")
RESULTS_LOG = {"results": [{"team a": ["A", "B"], "team b": ["C", "D"], "score": [11, 7]}]}


def short_site_log():
    log = SiteLog(simulated("bga"))
    log.concede("Anna", after_move=4)
    return log


def _written(name):
    return [WRITABLE[name].preamble + WRITABLE[name].write(events, 1) for events in _GAMES]


SEEDS = {
    "cards": [b"7D + sette di denari, coins-7 KS 12 de copas", "10♣ settebello".encode()],
    "events": [
        *_written("jsonl"),
        json.dumps(_SHORT, indent=1).encode(),
        text_of(_SHORT).encode("utf-16"),
        _FLAT.encode(),
        json.dumps(NESTED).encode(),
        json.dumps(RESULTS_LOG, indent=1).encode(),
    ],
    "shorthand": [
        *_written("shorthand"),
        b"Players: A, B\nRound: 1D 2D 3D 5C\n5Dx 3Cx* # c\nNote: n\nMeta: {}\nConceded: A",
    ],
    "sheets": [
        *_written("csv"),
        *(text.encode() for text in (_RESULTS, _ROUNDS, _SCORESHEET, _MOVES)),
    ],
    "site_log": [short_site_log().archive().encode(), short_site_log().page().encode()],
}
