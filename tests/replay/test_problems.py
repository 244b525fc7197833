"""A case for every problem code, and one error for one slip."""

import pytest

from scopa_logs import replay_events, validate
from scopa_logs.game.codes import CODES
from tests.games import NAMES, errors_of, opening, result_only, save, simulated, text_of, without

TABLE = "7C 3S 4B 10D"
HANDS = ("7S 2C 5D", "9B 8B 1C")
# Line 2 is its round, 3 the first deal, 44 the last play, 45 the score and 46 the result.
ROUND = simulated("rounds=1", seed=3)
GAME = simulated(seed=3)


def changed(events, line, **keys):
    return [event | keys if at == line else event for at, event in enumerate(events, 1)]


def scores(*rounds, **header):
    lines = [
        {"type": "score", "points": dict(zip(NAMES, points, strict=False))} for points in rounds
    ]
    return [{"type": "game", "players": list(NAMES[:2]), **header}, *lines]


CASES = [
    ("missed-capture", 3, opening(TABLE, "7S")),
    ("bad-capture", 3, opening(TABLE, "8Sx3S+4B")),
    ("capture-priority", 3, opening(TABLE, "7Sx3S+4B")),
    ("wrong-scopa", 3, changed(opening(TABLE, "7Sx7C"), 3, scopa=True)),
    ("wrong-scopa", 3, changed(opening("1C 2C 3C 4C", "10Sx1C+2C+3C+4C"), 3, scopa=False)),
    ("wrong-dealer", 46, [*GAME[:45], GAME[1]]),
    ("missed-redeal", 2, opening("10D 10C 10S 4B", "2C")),
    ("game-over", 4, scores((6, 0), (5, 1), (0, 4), (0, 4))),
    ("wrong-score", 45, changed(ROUND, 45, points={"Anna": 30, "Niccolò": 0})),
    ("wrong-result", 46, changed(ROUND, 46, totals={"Anna": 30, "Niccolò": 0})),
    ("wrong-result", 3, [*scores((4, 1)), {"type": "result", "winner": "Anna"}]),
    ("wrong-result", 2, changed(result_only([11, 7]), 2, winner="Niccolò")),
    ("bad-record", 3, changed(opening(TABLE, "2C"), 3, card=None)),
    ("bad-record", 3, changed(opening(TABLE, "2C"), 3, type="move")),
    ("bad-record", 3, changed(opening(TABLE, "2C"), 3, scopa="perhaps")),
    ("bad-record", 2, changed(opening(TABLE, "2C"), 2, table=None)),
    ("bad-record", 1, changed(ROUND, 1, players=["Anna", "ANNA"])),
    ("bad-record", 1, changed(ROUND, 1, players=["Anna"])),
    ("bad-record", 1, changed(ROUND, 1, format=True)),
    ("bad-record", 1, changed(ROUND, 1, date="2020")),
    ("bad-record", 45, changed(ROUND, 45, points={"Anna": True})),
    ("bad-record", 45, changed(ROUND, 45, points={"Anna": "1_0"})),
    ("bad-record", 2, result_only([11])),
    ("bad-record", 2, result_only([11, 7, 3, 7], NAMES)),
    ("bad-rules", 1, changed(ROUND, 1, rules="scopone")),
    ("unknown-card", 3, opening(TABLE, "7Z", "7Y")),
    ("unknown-card", 3, changed(opening(TABLE, "2C"), 3, card=17)),
    ("unknown-player", 2, changed(GAME, 1, players=["Anna", "Nicolo"])),
    ("wrong-turn", 5, ROUND[:4] + ROUND[5:]),
    ("not-in-hand", 4, opening(TABLE, "9B", hands=HANDS)),
    ("duplicate-card", 3, opening(TABLE, "3S")),
    ("duplicate-card", 2, opening("7C 7C 4B 10D")),
    ("duplicate-card", 3, opening(TABLE, hands=("7C 2C 5D",))),
    ("duplicate-card", 5, opening(TABLE, "2C", "5D", hands=HANDS[:1])),
    ("not-on-table", 3, opening(TABLE, "7Sx7B")),
    ("not-on-table", 3, opening("3D 3C 4B 10D", "6Sx3D+3D")),
    ("bad-deal", 2, opening("7C 3S 4B")),
    ("bad-deal", 3, opening(TABLE, hands=("7S 2C",))),
    ("short-round", 44, ROUND[:43] + ROUND[44:]),
    ("out-of-place", 45, ROUND[:44] + ROUND[43:]),
    ("out-of-place", 46, ROUND[:45] + ROUND[44:]),
    ("out-of-place", 5, [*ROUND[:4], ROUND[2]]),
    ("out-of-place", 47, [*ROUND, *ROUND[1:]]),
    ("out-of-place", 1, ROUND[1:]),
    ("too-large", 1, changed(ROUND, 1, players=["A" * 201, "B"])),
    ("newer-format", 1, changed(ROUND, 1, format=2, novelty=1)),
]
ELSEWHERE = {
    "bad-json",
    "wrong-table",
    "wrong-hand",
    "likely-slip",
    "unfinished",
    "unlikely-score",
    "unknown-key",
    "duplicate-game",
    "unstated-rules",
}


@pytest.mark.parametrize(("code", "line", "events"), CASES, ids=[case[0] for case in CASES])
def test_one_slip_gives_one_error(code, line, events):
    game = replay_events(events)
    assert errors_of(game) == [(line, code)]
    assert game.status == ("irregular" if CODES[code].traits.kind == "breach" else "broken")


def test_every_code_has_a_case():
    assert {case[0] for case in CASES} | ELSEWHERE == set(CODES)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ('{"type":"play","card":"7', "bad-json"),
        ('{"type":"play","card":"2C","meta":{"a":NaN}}', "bad-json"),
        ('{"type":"play","card":"2C","note":"\\ud800"}', "bad-json"),
        ('{"type":"play","card":"9C","card":"2C"}', "bad-record"),
        ('{"type":"play","card":"9C","Card":"2C"}', "bad-record"),
        ('{"type":"play","card":"2C","meta":{"a":1,"a":2}}', "bad-record"),
        ('{"type":"deal","hands":{"Anna":["1C","2C","5D"],"Anna":["1C","2C","5D"]}}', "bad-record"),
        ("[1, 2]", "bad-record"),
    ],
)
def test_lines_that_lenient_parsers_let_pass(line, code, tmp_path):
    (tmp_path / "g.jsonl").write_text(text_of(opening(TABLE)) + line + "\n" + text_of(ROUND))
    verdict = validate("g.jsonl")
    assert (errors_of(verdict), verdict.valid) == ([(3, code)], 1)


def test_an_unreadable_game_line_harms_no_other_game(tmp_path):
    for before in (ROUND, ROUND[:-1]):
        (tmp_path / "g.jsonl").write_text(text_of(before) + text_of(GAME)[1:])
        verdict = validate("g.jsonl")
        assert (verdict.valid, errors_of(verdict)) == (1, [(len(before) + 1, "bad-json")])


def test_an_error_says_what_lay_there_and_what_was_legal():
    problem = replay_events(opening(TABLE, "2C", "7Sx3S+4B")).problems[0]
    assert problem.message == "Niccolò's 7S must take the single 7C, not 3S+4B"
    assert (problem.round, problem.ply, problem.player) == (1, 2, "Niccolò")
    assert (problem.table, problem.legal) == (["2C", "3S", "4B", "7C", "10D"], ["7Sx7C"])


def test_play_goes_on_after_a_breach_and_its_sweep_is_a_scopa():
    events = changed(opening(TABLE, "2Cx7C+3S+4B+10D", "5D", "5Cx5D"), 3, scopa=True)
    assert errors_of(replay_events(events)) == [(3, "bad-capture")]


def test_breaches_of_an_impossible_round_become_notes():
    (problem,) = replay_events(opening(TABLE, "7S", "7C")).problems
    assert (problem.code, len(problem.notes)) == ("duplicate-card", 1)
    assert "line 3" in problem.notes[0]


def test_a_result_that_follows_from_a_wrong_score_is_a_note_on_it():
    wrong = {"Anna": 30, "Niccolò": 0}
    (problem,) = replay_events(changed(changed(ROUND, 45, points=wrong), 46, totals=wrong)).problems
    assert problem.code == "wrong-score"
    assert "wrong-result" in problem.notes[-1]


def test_the_replay_resumes_at_the_next_round_and_stops_checking_totals():
    events = changed(changed(GAME, 4, card="7Z"), 48, player="Zeno")
    events[-1] = {"type": "result", "totals": {"Anna": 99}}
    assert errors_of(replay_events(events)) == [(4, "unknown-card"), (48, "unknown-player")]


def test_a_round_line_that_cuts_one_short_still_opens_its_own():
    events = changed(GAME[:30] + GAME[45:], 33, player="Zeno")
    assert errors_of(replay_events(events)) == [(31, "short-round"), (33, "unknown-player")]


def test_totals_and_winner_stand_after_the_game_is_over():
    game = replay_events(scores((6, 0), (5, 1), (0, 14)))
    assert (game.totals, game.winners) == ({"Anna": 11, "Niccolò": 1}, ("Anna",))


def test_rotation():
    previous = simulated("rotation=previous,rounds=3", 3)
    assert [e["dealer"] for e in previous if e["type"] == "round"] == ["Carla", "Niccolò", "Anna"]
    assert replay_events(changed(previous, 1, rules="rotation=any,rounds=3")).status == "valid"
    codes = [code for _, code in errors_of(replay_events(changed(previous, 1, rules="rounds=3")))]
    assert codes == ["wrong-dealer"] * 2


def test_hands_dealers_and_scores_are_worked_out():
    full = simulated(players=3, seed=5)
    bare = [
        {key: held for key, held in event.items() if key not in ("player", "dealer", "scopa")}
        for event in without(full, "deal", "score", "result")
    ]
    assert replay_events(bare).events(fill=True) == full


def test_the_first_player_named_sets_the_dealer():
    game = replay_events(changed(opening(TABLE, "2C", players=3), 3, player="Carla"))
    assert game.events(fill=True)[1]["dealer"] == "Niccolò"


@pytest.mark.parametrize(
    ("events", "winners"),
    [
        (result_only([3, 7], rules="rounds=2"), ("Niccolò",)),
        (result_only([7, 7], rules="rounds=3"), ()),
        (result_only([9, 12], NAMES), ("Niccolò", "Dario")),
        ([*ROUND[:9], {"type": "result", "winner": "anna", "conceded": True}], ("Anna",)),
        ([GAME[0], {"type": "result", "winner": "Niccolò"}], ("Niccolò",)),
        ([GAME[0], {"type": "round"}, scores((11, 0))[1]], ("Anna",)),
        (
            [
                *scores((5, 5), (6, 6), rules="tie=count-order"),
                {"type": "result", "winner": "Anna"},
            ],
            ("Anna",),
        ),
    ],
)
def test_games_that_end_without_all_their_plays(events, winners):
    game = replay_events(events)
    assert (game.problems, game.finished, game.winners) == ([], True, winners)


def test_warnings_leave_the_status_alone():
    events = changed(GAME[:50], 4, nite="x")
    verdict = validate(save("g.jsonl", events, ROUND, ROUND))
    found = [(one.line, one.code) for one in verdict.problems]
    assert found == [(4, "unknown-key"), (50, "unfinished"), (97, "duplicate-game")]
    assert (verdict.valid, verdict.problems[0].hint) == (3, 'did you mean "note"?')
    assert replay_events(events).events()[3]["meta"] == {"nite": "x"}
    assert replay_events(events).totals == GAME[44]["points"]


def test_slips_that_could_cascade_give_one_error():
    forgotten = next(at for at, event in enumerate(GAME, 1) if "take" in event)
    undealt = [{k: v for k, v in e.items() if k != "dealer"} for e in without(GAME, "deal")]
    three = simulated(players=3)
    for events in (
        changed(GAME, forgotten, take=None),
        changed(undealt, 3, player="Niccolò"),
        changed(three, 1, players=three[0]["players"][::-1]),
    ):
        assert len(errors_of(replay_events(events))) == 1
