"""The game as programs use it: rules, scores, positions, bots and the judge."""

import json
from random import Random

import pytest

from scopa_logs import (
    Move,
    Position,
    Rules,
    ScopaError,
    open_archive,
    rank_moves,
    replay_events,
    score_piles,
    simulate,
    validate,
    write,
)
from scopa_logs.notation.rules_text import rules_for
from tests import naive
from tests.games import RULE_SETS, opening, result_only, save, simulated


def test_rules_are_given_as_text_or_keywords():
    rules = Rules("family,target=16", players=3, napola=True)
    assert (str(rules), rules.sides) == ("family,target=16,napola=true", 3)
    assert (rules.options["napola"], rules.options["max_take"]) == (True, None)
    assert Rules("family") == Rules(last_scopa=True, primiera="sum", kings_redeal=False) != Rules()
    assert (Rules("scopone").players, Rules(teams=True).players) == (4, 4)


def test_rules_serve_wherever_text_does():
    events = simulated("rounds=1,napola=true")
    del events[0]["rules"]
    assert replay_events(events, rules=Rules(rounds=1, napola=True)).status == "valid"
    assert validate(save("g.jsonl", events), rules=Rules(rounds=1, napola=True)).ok


def test_rules_tell_a_redeal_and_the_winner():
    assert Rules().calls_for_redeal("10D 10C 10S 1B")
    assert not Rules().calls_for_redeal("1D 2C 3S 4B")
    assert Rules(low_redeal=True).calls_for_redeal("1D 2C 3S 4B")
    assert not Rules(low_redeal=True).calls_for_redeal("1D 2C 3S 5B")
    assert [Rules().winners(totals) for totals in ([10, 9], [9, 11], [11, 11])] == [(), (1,), ()]
    every_coin = score_piles([[f"{value}D" for value in range(1, 11)], ""])
    assert Rules(all_coins_wins=True).winners([3, 12], every_coin) == (0,)


def test_piles_are_scored_point_by_point():
    ours, theirs = score_piles(["7D 7C 6S 1B 1D 2D 3D", "6D 6C 7S"], "napola=true", scope=[0, 2])
    assert ours.points == {
        "cards": 1,
        "coins": 1,
        "settebello": 1,
        "primiera": 1,
        "napola": 3,
        "scope": 0,
    }
    assert (ours.total, ours.cards, ours.coins, ours.primiera, ours.suits) == (7, 7, 4, 76, 4)
    assert (theirs.total, theirs.primiera, theirs.suits) == (2, 57, 3)


def test_a_position_is_played_on():
    position = Position.opening("6B 1S 5C 10D", ["2C 7S 5D", "3B 4D 10C"])
    before = position.copy()
    for move in ("7Sx6B+1S", Move("10C", ("10D",))):
        position.push(move)
    assert position.is_scopa("5Dx5C") and not position.is_scopa("2C")
    position.push("5Dx5C")
    assert (position.turn, position.hand, position.table) == (1, ("3B", "4D"), ())
    assert (position.scope, position.plays_left, len(position.move_stack)) == ((1, 0), 33, 3)
    assert list(map(str, before.legal_moves)) == ["2C", "5Dx5C", "7Sx1S+6B"]


def test_positions_are_equal_if_they_stand_alike():
    played = Position.opening("6B 1S 5C 10D", ["2C 7S 5D", ""])
    played.push("7Sx6B+1S")
    played.push("10Cx10D")
    given = {"hand": "5D 2C", "table": "5C", "piles": ["7S 6B 1S", "10C 10D"], "last_taker": 1}
    given["plays_left"] = 34
    assert played == Position(**given) == played.copy()
    assert played != str(played)
    changes = {
        "hand": "5D 2S",
        "table": "5S",
        "piles": ["10C 10D", "7S 6B 1S"],
        "last_taker": 0,
        "plays_left": 32,
        "turn": 1,
        "scope": [1, 0],
        "totals": [0, 1],
        "rules": "napola=true",
    }
    for key, changed in changes.items():
        assert played != Position(**given | {key: changed}), key
    assert played != Position(**given | {"hand": ""})


def test_pop_takes_back_a_push_and_any_deal_since():
    position = Position("3D", "1C 2B", piles=["", "9C 9S"], last_taker=1, plays_left=8)
    before = position.copy()
    position.push("3Dx1C+2B")
    swept = position.copy()
    position.push("7D")
    position.deal(["4C 5C 6C", "4S 5S 6S"])
    assert (position.pop(), position) == (Move("7D"), swept)
    assert (str(position.pop()), position) == ("3Dx1C+2B", before)
    assert (position.scope, position.last_taker, position.move_stack) == ((0, 0), 1, [])
    swept.pop()
    assert swept == before


@pytest.mark.parametrize(
    ("rules", "players"),
    [("escoba,rounds=12", 2), ("rounds=1", 3), ("scientifico,ace_takes_all=true,rounds=2", 4)],
)
def test_pop_goes_back_through_a_recorded_round(rules, players):
    for played in replay_events(simulated(rules, players, seed=3)).rounds:
        *earlier, position = played.positions()
        for due, move in reversed([*zip(earlier, played.moves, strict=True)]):
            assert (position.pop(), position) == (move, due)


def test_a_bot_learns_no_hand_by_popping():
    def curious(position):
        move = position.legal_moves[0]
        if len(position.hand) > 1 and len(position.move_stack) % 6:
            position.pop()
            assert position.hand == ()
        return move

    (game,) = simulate(curious, "greedy", rules="rounds=1")
    assert game.status == "valid"


def test_the_last_play_is_no_scopa_and_gets_the_leftovers():
    assert not Position("3D", "1C 2B", plays_left=1).is_scopa("3Dx1C+2B")
    position = Position("3D", "1C 2B 7D", turn=1, plays_left=1)
    position.push("3Dx1C+2B")
    assert [score.cards for score in position.score()] == [0, 4]
    assert position.legal_moves == []


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Position("7S", "7C").push("7S"), "7Sx7C would be"),
        (lambda: Position("7S", "7C").push("7Sx7D"), "not legal"),
        (lambda: Position("7S", "7C").push("7Sx"), "does not say"),
        (lambda: Position("7S", "7C").push("2S"), "not from the hand"),
        (lambda: Position("", "7C").push("7C"), "lies elsewhere"),
        (lambda: Position("7S", "7C").pop(), "no move to take back"),
        (lambda: Position("7S", "7S"), "twice"),
        (lambda: Position("7S", "7C", turn=2), "from 0 to 1"),
        (lambda: Position("7S", "7C", scope=[1]), "each of the 2 sides"),
        (lambda: Position.opening("7S"), "opens with 4"),
        (lambda: Position.opening("1C 2C 3C 4C", ["1C", ""]), "twice"),
        (lambda: score_piles("7D 7C"), "each of the 2 sides"),
        (lambda: score_piles(["7D", "7C"], scope=[-1, 0]), "negative"),
        (lambda: Rules().winners({0: 3, 1: 11}), "must be a list"),
        (lambda: Position.opening("1C 2C 3C 4C", "2D 7S 5D"), "each of the 2 seats"),
        (
            lambda: list(simulate("greedy", "greedy", rules="a perdere,must_capture=no")),
            "undecided",
        ),
        (lambda: Rules(napoli=True), "did you mean napola"),
        (lambda: Rules(rounds=2).winners([3, 1]), "rounds_played"),
        (lambda: rank_moves(Position("7S 2C", "7C")), "every card that has been played"),
        (lambda: rank_moves(Position("7S 2C", "7C 1B 3B 9S")), "must have 3 cards"),
        (lambda: rank_moves(Position("7S 2C 2B", "7C 1B 3B 9S"), "hard"), "the efforts are"),
        (lambda: simulate("greedy", "gredy"), "did you mean greedy"),
        (lambda: simulate("greedy", 7), "callable or a name"),
        (lambda: simulate("greedy", "greedy", rules=Rules(players=3)), "need 3 bots"),
        (lambda: list(simulate(lambda position: None, "greedy")), "the bot bot errs"),
    ],
)
def test_what_cannot_be_done_says_why(call, cause):
    with pytest.raises(ScopaError, match=cause):
        call()


@pytest.mark.parametrize("rule_set", RULE_SETS, ids=str)
def test_a_games_positions_are_those_of_brute_force_and_can_be_played_through(rule_set):
    events = simulated(*rule_set)
    game = replay_events(events)
    for played, due in zip(game.rounds, naive.rounds(rules_for(*rule_set), events), strict=True):
        *before_moves, end = played.positions()
        for position, play in zip(before_moves, due["plays"], strict=True):
            assert (set(position.hand), set(position.table)) == (play["hand"], play["table"])
            assert game.players[position.turn] == play["player"]
        position = before_moves[0]
        for move in played.moves:
            position.push(move)
        assert [score.points for score in position.score()] == due["score"]
        assert position.score() == end.score()
        assert [score.total for score in end.score()] == [*played.points.values()][: len(end.piles)]


def test_a_round_without_plays_has_points_and_no_positions():
    header, _ = result_only([0, 0])
    game = replay_events([header, {"type": "score", "points": {"Anna": 3, "Niccolò": 1}}])
    (played,) = game.rounds
    assert (played.points["Anna"], played.dealer, list(game.positions())) == (3, None, [])


def test_a_bot_sees_only_its_own_hand_and_cannot_disturb_the_game():
    def meddler(position):
        move = position.legal_moves[0]
        position.push(move)
        assert position.hand == ()
        return str(move)

    def first(position):
        return position.legal_moves[0]

    (meddled,), (plain,) = (simulate(bot, "greedy", players=["A", "B"]) for bot in (meddler, first))
    assert (meddled.status, meddled.events()[1:]) == ("valid", plain.events()[1:])


def test_a_changed_bot_makes_new_games_under_its_old_name():
    archive = open_archive("a.duckdb", create=True)
    for seed in range(2):
        choice = Random(seed).choice
        write(simulate(lambda seen, pick=choice: pick(seen.legal_moves), "greedy"), f"{seed}.jsonl")
        assert archive.load(f"{seed}.jsonl").added == 1


def test_the_judge_answers_as_hint_does(run):
    events = opening("6B 1S 5C 10D", "7Sx6B+1S", hands=["2C 7S 5D", "3B 4D 10C"])
    due = run("hint", save("g.jsonl", events), "--format", "json").json
    ranked = rank_moves(list(replay_events(events).positions())[-1])
    assert [(one.move.card, one.value) for one in ranked] == [(r["card"], r["value"]) for r in due]


def test_the_chance_of_winning_ranks_only_when_asked_for():
    ours = "2D 3D 3S 3B 7D 7S 8S 8B 9C 9S 9B 10D"
    theirs = "1D 1S 2C 2S 2B 3C 4D 4C 4B 5D 5C 5S 5B 6D 6B 7C 7B 8D 8C 9D"

    def ranked(totals, **more):
        given = {"turn": 1, "piles": [theirs, ours], "last_taker": 0, "totals": totals}
        return rank_moves(Position("1C 6C 10S", "1B 10B", "lowest_wins=true", **given), **more)

    best = ranked([7, 9])[0]
    assert (str(best.move), best.win_chance, best.reasons[0]) == ("6C", None, "takes-nothing")
    assert best.explanation.startswith("Takes nothing.")
    worst = ranked([7, 9], to_win=True)[-1]
    assert (str(worst.move), worst.value, worst.win_chance) == ("6C", 1, 0)
    assert ranked([0, 2], to_win=True) == ranked([0, 2])


def test_a_position_that_is_set_up_near_the_end_is_solved():
    (played,) = replay_events(simulated("rounds=1,leftovers=dealer", seed=4)).rounds
    seen = list(played.positions())[31]
    given = {key: getattr(seen, key) for key in ("turn", "piles", "scope", "last_taker")}
    ranked = rank_moves(Position(seen.hand, seen.table, seen.rules, **given))
    assert {one.exact for one in ranked} == {True}
    assert ranked == rank_moves(seen)


def test_an_archive_gives_its_games_and_reviews(run):
    events = simulated("rounds=1", id="g1")
    archive = open_archive(create=True)
    archive.load(save("g.jsonl", events))
    assert archive.game("g1").events() == events
    review = json.loads(json.dumps(archive.review("g1", "quick")))
    assert review == run("review", "g1", "--effort", "quick", "--format", "json").json
    with pytest.raises(ScopaError, match="no game has the id"):
        archive.game("g2")
