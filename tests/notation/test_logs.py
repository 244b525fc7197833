"""Apps' own logs, read through `--column`, `--set` and `--card-numbers`."""

import json
from pathlib import Path

import pytest

from scopa_logs import ScopaError, legal_moves, open_archive, read, validate
from scopa_logs.notation import limits
from scopa_logs.notation.input import stream
from tests.games import errors_of, save, simulated
from tests.logs import (
    history,
    nested,
    only,
    rounds_of,
    save_csv,
    save_json,
    save_lines,
    turns_of,
)

GAME, OTHER = simulated(seed=4), simulated(seed=5)
ROUND = simulated("rounds=1", seed=6)
COLUMNS = {"player": "who", "take": "won", "table": "opening"}
NESTED = nested(GAME, "who", "card", "won")
FLAT = {"player": "who", "take": "won", "table": "before"}


def assert_read(games, *due):
    games = list(games)
    assert [game.problems for game in games] == [[]] * len(due)
    assert [history(game.events()) for game in games] == [history(events) for events in due]
    return games


def by_deal(events):
    def deals(turns):
        return [{"turns": turns[start : start + 6]} for start in range(0, len(turns), 6)]

    hands = nested(events, "who", "card", "won")["hands"]
    return {
        "hands": [{"opening": hand["opening"], "deals": deals(hand["turns"])} for hand in hands]
    }


SHAPES = {
    "a game on each line": lambda games: save_lines("a.jsonl", games),
    "an array": lambda games: save_json("a.json", games, indent=1),
    "under a key": lambda games: save_json("a.json", {"v": 2, "data": {"games": games}}),
    "by id": lambda games: save_json("a.json", dict(zip("ab", games, strict=True))),
    "rounds by name": lambda games: save_lines(
        "a.jsonl", ({f"r{n}": hand for n, hand in enumerate(game["hands"])} for game in games)
    ),
    "a list on each line": lambda games: save_lines("a.jsonl", (game["hands"] for game in games)),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_rows_are_found_at_any_depth(shape):
    games = [nested(events, "who", "card", "won") for events in (GAME, OTHER)]
    assert_read(read(SHAPES[shape](games), columns=COLUMNS), GAME, OTHER)


def test_a_round_on_each_line_is_joined_by_its_game():
    lines = [
        {"match": name, **hand}
        for name, events in (("m1", GAME), ("m2", OTHER))
        for hand in nested(events, "who", "card", "won")["hands"]
    ]
    games = read(save_lines("a.log", lines), columns=COLUMNS | {"game": "match"})
    assert [game.id for game in assert_read(games, GAME, OTHER)] == ["m1", "m2"]


@pytest.mark.parametrize("key", ["game", "other"])
def test_a_list_for_each_deal(key):
    log = save_lines("a.jsonl", [{key: "m1"} | by_deal(GAME), {key: "m2"} | by_deal(OTHER)])
    assert_read(read(log, columns=COLUMNS), GAME, OTHER)


def test_a_list_for_a_whole_game_with_no_table_at_all():
    games = [{"moves": turns_of(events, "who", "card", "won")} for events in (GAME, OTHER)]
    log = save_json("a.json", {"games": games})
    assert_read(read(log, columns=only(COLUMNS, "player", "take")), GAME, OTHER)


def test_single_rounds_without_a_label_are_parted_by_the_rules():
    second = simulated("rounds=1", seed=7)
    rows = [
        *turns_of(ROUND, "who", "card", "won", "before"),
        *turns_of(second, *FLAT.values(), "card"),
    ]
    assert_read(read(save_lines("a.log", rows), columns=FLAT, rules="rounds=1"), ROUND, second)


def test_a_dotted_path_and_a_key_that_is_literally_so_named():
    rows = [
        {"who": {"name": turn["who"]}, "chosen": [turn["card"], turn["won"]], "who.name": "x"}
        for turn in turns_of(ROUND, "who", "card", "won")
    ]
    columns = {"player": "who.name", "card": "chosen.0", "take": "chosen.1"}
    (problem,) = validate(save_lines("a.log", rows), columns=columns).problems
    assert problem.message == 'every play is by "x"'
    log = save_lines("a.log", (only(row, "who", "chosen") for row in rows))
    assert_read(read(log, columns=columns, rules="rounds=1"), ROUND)


def test_a_path_through_a_list_of_objects():
    rows = [
        {
            "player": turn["who"],
            "card": {"id": turn["card"]},
            "won": [{"id": c} for c in turn["won"]],
        }
        for turn in turns_of(ROUND, "who", "card", "won")
    ]
    columns = {"card": "card.id", "take": "won.id"}
    assert_read(read(save_lines("a.log", rows), columns=columns, rules="rounds=1"), ROUND)


@pytest.mark.parametrize("keys", [("before", "after"), ("after",)])
@pytest.mark.parametrize("form", ["log", "csv"])
def test_the_capture_is_the_difference_of_the_tables(keys, form):
    rows = turns_of(GAME, "who", "card", *keys)
    if form == "csv":
        cells = [[" ".join(v) if isinstance(v, list) else v for v in row.values()] for row in rows]
        log = save_csv("a.csv", ",".join(rows[0]), *map(",".join, cells))
    else:
        log = save_lines("a.log", rows)
    columns = {"player": "who", "table after": "after"}
    if "before" in keys:
        columns["table"] = "before"
    else:
        # Where a round's first play captures, only the cards never played tell its table.
        assert any(each["turns"][0]["won"] for each in rounds_of(GAME))
    assert_read(read(log, columns=columns), GAME)


def test_a_later_table_is_a_claim():
    rows = turns_of(GAME, "who", "card", "won", "before")
    assert_read(read(save_lines("a.log", rows), columns=FLAT), GAME)
    stray = rows[50]["card"]
    rows[40] = rows[40] | {"before": [*rows[40]["before"], stray]}
    (problem,) = validate(save_lines("a.log", rows), columns=FLAT).problems
    assert (problem.line, problem.round, problem.ply, problem.code) == (41, 2, 5, "wrong-table")
    assert stray in problem.message


def test_a_missing_play_spoils_only_its_own_round():
    rows = turns_of(GAME, "who", "card", "won", "before")
    del rows[35]
    assert errors_of(validate(save_lines("a.log", rows), columns=FLAT)) == [(36, "short-round")]


def test_an_opening_table_filled_down_claims_nothing():
    rows = [
        turn | {"before": rounds_of(ROUND)[0]["opening"]}
        for turn in turns_of(ROUND, "who", "card", "won")
    ]
    assert_read(read(save_lines("a.log", rows), columns=FLAT, rules="rounds=1"), ROUND)


def test_events_without_a_card_open_rounds_or_are_counted():
    rows = []
    for each in rounds_of(GAME):
        rows.append({"kind": "start", "before": each["opening"]})
        rows += [only(turn, "who", "card", "won") for turn in each["turns"]]
        rows.append({"kind": "sweep", "before": ["1D", "2D", "3D", "4D"]})
    log = save_lines("a.log", rows)
    assert_read(read(log, columns=FLAT), GAME)
    assert validate(log, columns=FLAT).skipped == {"no-card": len(rounds_of(GAME))}


def test_a_move_in_one_cell():
    lines = ["player;move", "A;7D x 4B + 3S", "B;8C", "A;9Sx", "B;due di bastoni x 2D", "A;8Sx8C#"]
    lines = [f"{line};" for line in lines]
    lines[0:2] = ["player;move;table", f"{lines[1]}4B 3S 9C 2D"]
    (game,) = read(save_csv("a.csv", *lines))
    assert history(game.events())[1:] == [
        ("7D", ["3S", "4B"]), ("8C", []), ("9S", ["9C"]), ("2B", ["2D"]), ("8S", ["8C"]),
    ]  # fmt: skip
    assert (game.status, game.events()[-1]["scopa"]) == ("valid", True)


@pytest.mark.parametrize(
    ("numbering", "number"),
    [
        ("DCBS", lambda value, suit: "DCBS".index(suit) * 10 + value - 1),
        ("CDSB,from=1,by=value", lambda value, suit: (value - 1) * 4 + "CDSB".index(suit) + 1),
    ],
)
def test_numbered_cards(numbering, number):
    def numbered(card):
        return number(int(card[:-1]), card[-1])

    rows = [
        {
            "player": turn["who"],
            "card": numbered(turn["card"]),
            "take": [*map(numbered, turn["won"])],
        }
        for turn in turns_of(GAME, "who", "card", "won")
    ]
    assert_read(read(save_json("a.json", {"moves": rows}), card_numbers=numbering), GAME)
    moves = legal_moves([numbered("7D")], [numbered("7S")], card_numbers=numbering)
    assert [str(move) for move in moves] == ["7Dx7S"]


def test_legal_moves_takes_a_deck():
    assert str(legal_moves("QH", "5C 3D", deck="tunisian")[0]) == "8Cx3D+5B"
    assert str(legal_moves("QH", "5C 3D", deck="french")[0]) == "9C"


def test_seats_by_number_beside_a_list_of_players():
    names = GAME[0]["players"]
    log = nested(GAME, "who", "card", "won", players=names)
    for hand in log["hands"]:
        hand["turns"] = [turn | {"who": names.index(turn["who"])} for turn in hand["turns"]]
    (game,) = assert_read(read(save_json("a.json", log), columns=COLUMNS), GAME)
    assert game.totals == GAME[-1]["totals"]


def test_a_bot_that_plays_itself_gets_a_hint_that_works():
    log = save_lines("a.log", (turn | {"player": "bot"} for turn in turns_of(GAME, "card", "won")))
    (problem,) = validate(log, columns={"take": "won"}).problems
    assert "--set player= --set players=A,B" in problem.hint
    constants = {"player": "", "players": "A,B"}
    assert_read(read(log, columns={"take": "won"}, constants=constants), GAME)


def test_scores_in_the_enclosing_objects_are_checked():
    log = nested(GAME, "who", "card", "won", final=GAME[-1]["totals"], winner=GAME[-1]["winner"])
    scores = [event["points"] for event in GAME if event["type"] == "score"]
    for hand, points in zip(log["hands"], scores, strict=True):
        hand["pts"] = points
    columns = COLUMNS | {"round score": "pts", "game result": "final", "game winner": "winner"}
    assert_read(read(save_json("a.json", log), columns=columns), GAME)
    log["hands"][1]["pts"] = [9, 9]
    log["final"] = [0, 1]
    problems = validate(save_json("a.json", log), columns=columns).problems
    assert [(p.code, p.round) for p in problems] == [("wrong-score", 2), ("wrong-result", None)]


def test_a_capture_that_lists_its_own_card():
    rows = turns_of(GAME, "who", "card", "won", "before")
    rows = [row | {"won": [row["card"], *row["won"]]} if row["won"] else row for row in rows]
    log = save_lines("a.log", rows)
    assert_read(read(log, columns=FLAT), GAME)
    assert "lists the card that was played" in validate(log, columns=FLAT).remarks[0]


def test_keys_with_our_names_and_other_meanings_are_kept_as_meta():
    rows = [
        turn | {"move": number, "deck": 30, "time": 0.25, "data": {"depth": 3}}
        for number, turn in enumerate(turns_of(ROUND, "who", "card", "won", "before"))
    ]
    (game,) = assert_read(read(save_lines("a.log", rows), columns=FLAT, rules="rounds=1"), ROUND)
    assert game.events()[3]["meta"] == {"move": 1, "deck": 30, "time": 0.25, "data": {"depth": 3}}


def test_an_error_names_its_line_and_its_path():
    log = json.loads(json.dumps(NESTED))
    log["hands"][1]["turns"][3]["card"] = "7Z"
    (problem,) = validate(save_json("a.json", log, indent=2), columns=COLUMNS).problems
    lines = Path("a.json").read_text().split("\n")
    assert (problem.code, problem.cell) == ("unknown-card", "hands.1.turns.3")
    assert "7Z" in lines[problem.line + 1]


@pytest.mark.parametrize("chunk_bytes", [stream.CHUNK_BYTES, 9000])
def test_a_damaged_line_is_one_broken_game(monkeypatch, chunk_bytes):
    monkeypatch.setattr(stream, "CHUNK_BYTES", chunk_bytes)
    lines = [json.dumps(nested(simulated(seed=seed), "who", "card", "won")) for seed in range(12)]
    lines[7] = lines[7][:-30]
    Path("a.jsonl").write_text("\n".join(lines))
    verdict = validate("a.jsonl", columns=COLUMNS)
    assert (verdict.valid, errors_of(verdict)) == (11, [(8, "bad-json")])


def test_a_document_on_one_line_may_be_longer_than_a_line(monkeypatch):
    monkeypatch.setattr(limits, "LINE_BYTES", 40_000)
    games = [nested(simulated(seed=seed), "who", "card", "won") for seed in range(12)]
    assert validate(save_json("a.json", {"games": games}), columns=COLUMNS).valid == 12
    verdict = validate(save_json("a.jsonl", {"games": games}), columns=COLUMNS)
    assert errors_of(verdict) == [(1, "too-large")]


def test_results_by_paths_and_constants():
    results = [{"when": 1773520200, "score": {"us": 11, "them": 7}}, {"when": 1773606600}]
    options = {
        "columns": {"points 1": "score.us", "points 2": "score.them", "date": "when"},
        "constants": {"side 1": "Anna", "side 2": "bot-2"},
    }
    log = save_json("a.json", {"history": results})
    (game,) = read(log, **options)
    assert (game.totals, game.events()[0]["date"]) == ({"Anna": 11, "bot-2": 7}, "2026-03-14")
    loaded = open_archive("a.duckdb", create=True).load(log, **options)
    assert (loaded.added, loaded.skipped) == (1, {"unplayed": 1})


@pytest.mark.parametrize(
    "result",
    [
        {"team A": ["A", "C"], "team B": ["B", "D"], "score A": 11, "score B": 7},
        {"players": ["A", "B", "C", "D"], "score": [11, 7]},
        {"player1": "A", "player2": "C", "player3": "B", "player4": "D", "score1": 11, "score2": 7},
        {"side 1": "A & C", "side 2": "B & D", "score": {"B & D": 7, "A & C": 11}},
    ],
)
def test_pairs_in_a_log_of_results(result):
    (game,) = read(save_json("a.json", [result]))
    assert (game.players, game.winners) == (("A", "B", "C", "D"), ("A", "C"))


def test_a_constant_overrules_a_file_of_any_format():
    for name in (save("a.jsonl", simulated(event="Old")), save_json("a.json", NESTED)):
        (game,) = read(name, constants={"event": "Cup"}, columns=COLUMNS)
        assert game.events()[0]["event"] == "Cup"


def test_a_flag_that_matches_nothing_is_mentioned():
    (remark,) = validate(save_json("a.json", NESTED), columns=COLUMNS | {"date": "wen"}).remarks
    assert remark.endswith('answers to --column "date=wen"')
    (remark,) = validate(save("a.jsonl", GAME), constants={"side 1": "A"}).remarks
    assert remark.endswith('is read without --set "side 1=A"')


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"constants": {"evnt": "x"}}, "did you mean event"),
        ({"constants": {"game": "x"}, "columns": {"game": "id"}}, "given twice"),
        ({"card_numbers": "DCB"}, "takes the suits"),
        ({"card_numbers": "DCBS,by=rank"}, "takes the suits"),
        ({"card_numbers": "DCBS", "deck": "french"}, "either"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(ScopaError, match=cause):
        validate(save("a.jsonl", GAME), **options)


def test_other_constants_make_load_read_the_file_again(run, rows):
    flags = ["--column=player=who", "--column=take=won", "--replace"]
    run("load", save_json("a.json", NESTED), *flags[:2], "--set", "event=One")
    assert "other claims" in run("load", "a.json", *flags[:2], "--set", "event=Two").err
    run("load", "a.json", *flags, "--set", "event=Two")
    assert rows("select event from games") == [("Two",)]


def test_the_id_of_a_games_object_is_its_id_and_that_of_a_round_is_not():
    log = {"game": "scopa", "id": "m7"} | NESTED
    log["hands"] = [hand | {"id": number} for number, hand in enumerate(log["hands"])]
    (game,) = assert_read(read(save_json("a.json", log), columns=COLUMNS), GAME)
    assert game.id == "m7"


@pytest.mark.parametrize("keys", [("id", "date"), ("date",)])
def test_single_rounds_of_different_days_are_not_joined(keys):
    (hand,) = nested(ROUND, "who", "card", "won")["hands"]
    games = [hand | only({"id": f"m{day}", "date": f"2026-03-{day}"}, *keys) for day in (14, 15)]
    assert validate(save_json("a.json", games), columns=COLUMNS).games == 2


def test_a_game_under_other_keys_is_an_error():
    stray = json.loads(json.dumps(NESTED).replace('"card"', '"played"'))
    verdict = validate(save_lines("a.jsonl", [NESTED, stray]), columns=COLUMNS)
    assert (verdict.valid, errors_of(verdict)) == (1, [(2, "bad-record")])


def test_keys_that_look_like_claims_are_mentioned():
    log = save_json("a.json", NESTED | {"finalScore": [0, 1]})
    (remark,) = validate(log, columns=COLUMNS).remarks
    assert remark.endswith("add --column 'game result=finalScore'")
    assert validate(log, columns=COLUMNS | {"game result": "finalScore"}).remarks == []


def test_events_that_are_named_as_ours_but_have_other_keys():
    rows = [{"type": "game", "players": GAME[0]["players"]}, {"type": "deal", "cards": []}]
    rows += [{"type": "play"} | turn for turn in turns_of(GAME, "card", "won")]
    log, notation = save_lines("a.jsonl", rows), save("b.jsonl", OTHER)
    assert_read(read(log, notation, columns={"take": "won"}), GAME, OTHER)


@pytest.mark.parametrize(
    "lines",
    [
        ["player;card;take", *["A;7D;"] * 60],
        ["round;side;cards;coins;settebello;primiera;scope", *["1;A;x"] * 60],
    ],
)
def test_an_endless_game_is_refused(monkeypatch, lines):
    monkeypatch.setattr(limits, "EVENTS_IN_GAME", 50)
    assert [problem.code for problem in validate(save_csv("a.csv", *lines)).problems] == [
        "too-large"
    ]


def with_hands(events, after=False):
    """Each turn with the mover's hand, as the record's own deals give it."""
    turns = []
    for event in events:
        if event["type"] == "deal":
            hands = dict(event["hands"])
        elif event["type"] == "play":
            player, card = event["player"], event["card"]
            before, hands[player] = hands[player], [held for held in hands[player] if held != card]
            turn = {"player": player, "card": card, "take": event.get("take", [])}
            turns.append(turn | {"hand": hands[player] if after else before})
    return turns


@pytest.mark.parametrize("after", [False, True])
def test_the_movers_hand_is_checked_and_kept(after):
    turns = with_hands(GAME, after)
    (game,) = assert_read(read(save_json("a.json", {"turns": turns})), GAME)
    assert game.events()[2]["meta"] == {"hand": turns[0]["hand"]}
    stray = turns[60]["card"]
    turns[38]["hand"] = [stray, *turns[38]["hand"][1:]]
    (problem,) = validate(save_json("a.json", {"turns": turns})).problems
    assert (problem.code, problem.round, problem.ply, problem.player) == ("wrong-hand", 2, 3, None)
    assert (problem.cell, stray in problem.message) == ("turns.38", True)
    assert validate("a.json", constants={"hand": ""}).ok


@pytest.mark.parametrize(
    ("hand", "codes"),
    [(["back"] * 3, []), (None, []), (2, []), (["7Z", "1D"], ["unknown-card"])],
)
def test_a_hand_that_is_hidden_claims_nothing(hand, codes):
    turns = with_hands(ROUND)
    turns[1]["hand"] = hand
    problems = validate(save_json("a.json", turns), rules="rounds=1").problems
    assert [problem.code for problem in problems] == codes


def test_a_hand_in_a_deal_that_stops_part_way():
    turns = with_hands(ROUND)[:2]
    turns[1]["hand"] = [card for card in turns[1]["hand"] if card != turns[1]["card"]]
    log = save_json("a.json", {"table": ROUND[1]["table"], "turns": turns})
    assert errors_of(validate(log)) == [(1, "wrong-hand")]


def test_points_in_a_key_for_each_side_are_a_rounds_or_the_games():
    order = [turn["who"] for turn in turns_of(GAME, "who")[:2]]
    log = json.loads(json.dumps(NESTED))
    scores = [event["points"] for event in GAME if event["type"] == "score"]
    columns = COLUMNS | {"points 1": "mine", "points 2": "theirs"}

    def claimed(points):
        return dict(zip(("mine", "theirs"), map(points.get, order), strict=True))

    def codes():
        return [one.code for one in validate(save_json("a.json", log), columns=columns).problems]

    log |= claimed(GAME[-1]["totals"])
    assert codes() == []
    for hand, points in zip(log["hands"], scores, strict=True):
        hand |= claimed(points)
    assert codes() == []
    log["mine"] += 1
    assert codes() == ["wrong-result"]
    log["mine"] -= 1
    log["hands"][0]["theirs"] += 1
    assert codes() == ["wrong-score"]


def test_a_last_row_with_a_blank_card_is_no_play():
    sweep = {"who": "Anna", "card": {"type": "", "suit": ""}, "won": ["7D"]}
    log = save_json("a.json", [*turns_of(ROUND, "who", "card", "won"), sweep])
    assert_read(read(log, columns=COLUMNS, rules="rounds=1"), ROUND)
    assert validate(log, columns=COLUMNS).skipped == {"no-card": 1}


@pytest.mark.parametrize("save_log", [save_json, save_lines])
def test_forty_plays_are_one_round(save_log):
    turns = turns_of(simulated("scientifico,rounds=2", 4), "who", "card", "won", "before")
    problems = validate(save_log("a.log", turns), columns=FLAT).problems
    assert [(problem.code, problem.round) for problem in problems] == [
        ("bad-deal", 1),
        ("bad-deal", 2),
    ]
    assert "scientifico" in problems[0].hint


@pytest.mark.parametrize(("first", "warned"), [(0, False), (1, False), (2, True)])
def test_a_game_that_starts_at_a_later_round(first, warned):
    log = {"round": first, "turns": turns_of(ROUND, "who", "card", "won")}
    problems = validate(save_json("a.json", log), columns=COLUMNS, rules="target=1").problems
    assert [one.message for one in problems if one.code == "likely-slip"] == [
        "this game starts at round 2"
    ] * warned


def test_the_keys_that_are_not_read_are_named_and_one_may_state_the_rules():
    escoba = simulated("escoba")
    log = nested(escoba, "who", "card", "won", "after", mode="Escoba", build="1.4")
    assert_read(read(save_json("a.json", log), columns=COLUMNS), escoba)
    assert validate("a.json", columns=COLUMNS).remarks == ['a.json: not read: "after" and "build"']


def test_a_timestamp_under_time_gives_the_date_too():
    log = save_json("a.json", NESTED | {"time": "2026-07-02T10:00:00"})
    header = next(read(log, columns=COLUMNS)).events()[0]
    assert (header["date"], header["time"]) == ("2026-07-02", "10:00")


@pytest.mark.parametrize("key", ["rulse", "ruless", "variant"])
def test_rules_under_another_key_of_the_notation_are_an_error(key):
    game = simulated("escoba")
    game[0] = {name: held for name, held in game[0].items() if name != "rules"} | {key: "escoba"}
    (problem,) = validate(save("a.jsonl", game)).problems
    assert problem.message == f'is "{key}" meant as "rules"?'
