"""`drill`, on grades that are written here and owe nothing to the search."""

import io
import re
from pathlib import Path

import pexpect
import pytest

from scopa_logs.analysis.verdicts import Alternative, Decision
from scopa_logs.store import grades
from scopa_logs.store.connection import writing
from scopa_logs.store.games import fetch_one, find_game
from tests.games import opening, result_only, save, simulated
from tests.terminal import converse, terminal

ARCHIVE = Path("scopa.duckdb")


def alternative(move, loss, cost=None, error=0.0, chance=None):
    cost = loss if cost is None else cost
    return Alternative(move, 2.0 - loss, loss, error, win_chance=chance, cost=cost, cost_se=error)


def mistake(played, best_first, habit, round=1, ply=1, seat=1):
    (own,) = (one for one in best_first if one.move == played)
    by_chance = own.win_chance is not None
    return Decision(
        round=round,
        ply=ply,
        seat=seat,
        played=played,
        best=best_first[0].move,
        loss=own.loss,
        loss_se=own.loss_se,
        exact=False,
        grade="blunder" if own.cost >= 1 else "mistake",
        reason=habit,
        explanation="Because of this.",
        punished=None,
        counting=None,
        parts=[0.0] * 6,
        alternatives=best_first,
        points_lost=min(own.loss, own.cost),
        facts=None,
        win_chance=own.win_chance,
        win_chance_loss=best_first[0].win_chance - own.win_chance if by_chance else None,
        by_chance=by_chance,
        cost=own.cost,
    )


def keep(game_id, decisions):
    with writing(ARCHIVE) as database:
        grades.save(database, {find_game(database, game_id): decisions}, "standard", seed=0)


@pytest.fixture
def drill(run, monkeypatch):
    def drill(*typed, flags=(), player="Anna", code=0):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        ran = run("drill", player, *flags, code=code)
        return " ".join((ran.out + ran.err).split())

    return drill


# One position: Anna held 2B 3D 3B with 1B 2C 3C 3S on the table, and played 2Bx2C.

BY_MARGIN = [
    alternative("3Dx3C", 0.0),
    alternative("3Dx3S", 0.01),
    alternative("3Bx3C", 0.4),
    alternative("3Bx3S", 0.4),
    alternative("2Bx2C", 1.5),
]
# The best move has the worst margin, and the blunder the best.
BY_CHANCE = [
    alternative("3Dx3C", loss=2.0, cost=0.0, chance=1.0),
    alternative("3Dx3S", loss=1.0, cost=0.0, chance=1.0),
    alternative("3Bx3C", loss=0.0, cost=3.0, chance=0.6),
    alternative("3Bx3S", loss=0.0, cost=3.0, chance=0.6),
    alternative("2Bx2C", loss=0.0, cost=6.0, chance=0.25),
]


@pytest.fixture
def position(run):
    def position(alternatives=BY_MARGIN):
        events = opening("1B 2C 3C 3S", "2Bx2C", hands=["2B 3D 3B", "8C 9C 10C"])
        events[0]["id"] = "one"
        run("load", save("one.jsonl", events))
        keep("one", [mistake("2Bx2C", alternatives, "missed-coins")])

    return position


def test_it_judges_explains_and_remembers_in_a_terminal(position, rows):
    position()
    child = terminal("drill", "anna")
    converse(child, ("Your move", "99"), ("not in your hand", "2"))
    child.expect_exact("No: 2Bx2C loses 1.50. Best is 3Dx3C.")
    child.expect_exact("Because of this.")
    child.expect_exact("Habit: Passing up coins (missed-coins)")
    child.expect_exact("Solved 0 of 1")
    child.expect(pexpect.EOF)
    assert rows("select solved from _drills") == [(False,)]


@pytest.mark.parametrize(
    ("typed", "reply", "attempts"),
    [
        (["3d x 3c"], "Right: 3Dx3C is the best move.", [True]),
        (["tre di denari", "2"], "Right: 3Dx3S is as good as 3Dx3C.", [True]),
        (["3D", "3dx3s"], "Right: 3Dx3S is as good as 3Dx3C.", [True]),
        (["3Bx3S"], "No: 3Bx3S loses 0.40.", [False]),
        (["3"], "Type the suit too: 3D or 3B.", []),
        (["2B-"], "That is against the rules. Legal with 2B: 2Bx2C.", []),
        ([""], "Your moves are 2Bx2C, 3Dx3C, 3Dx3S, 3Bx3C and 3Bx3S.", []),
        (["?"], "concede give up this position", []),
        (["3D", "aiuto", "1"], "concede give up this position", [True]),
        (["prese"], "prese table 1B 2C 3C 3S hand 2B 3D 3B taken by Anna: nothing", []),
        (["undo"], "An answer cannot be taken back.", []),
        (["3D", "annulla", "2"], "Not recorded. Your move: 2 No:", [False]),
        (["concede"], "Best is 3Dx3C. In one you played 2Bx2C, and lost 1.50.", [False]),
        (["3D", "abbandona"], "Best is 3Dx3C.", [False]),
        (["salta", "3Dx3C"], "Solved 0 of 0.", []),
        (["3D", "esci", "1"], "Solved 0 of 0.", []),
        (["hint"], "3Bx3S +1.60 0.40 2Bx2C +0.50 1.50 Your move:", []),
        (["consiglio", "3Dx3C"], "You had a hint, so this does not count as solved.", [False]),
        (["3D", "more", "1"], "You had a hint", [False]),
    ],
)
def test_it_understands_the_words_of_play(position, drill, rows, typed, reply, attempts):
    position()
    assert reply in drill(*typed)
    assert [solved for (solved,) in rows("select solved from _drills")] == attempts


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ("3Dx3C", "Right: 3Dx3C is the best move."),
        ("3Dx3S", "Right: 3Dx3S is as good as 3Dx3C."),
        (
            "3Bx3C",
            "No: the chance of winning is 60.0% after 3Bx3C, "
            "and 100.0% after the best move, 3Dx3C.",
        ),
        ("concede", "you played 2Bx2C, and your chance of winning fell from 100.0% to 25.0%."),
        ("hint", "3Dx3C 100.0% best +0.00 3Dx3S 100.0% 0.0 +1.00 3Bx3C 60.0% 40.0 +2.00"),
    ],
)
def test_near_the_end_of_a_game_it_goes_by_the_chance(position, drill, typed, reply):
    position(BY_CHANCE)
    assert reply in drill(typed)


def test_a_cost_within_its_error_is_not_asked_whatever_the_loss(position, drill):
    unsure = alternative("2Bx2C", loss=3.0, cost=0.6, chance=0.9)._replace(cost_se=0.2)
    position([*BY_CHANCE[:2], unsure, *BY_CHANCE[2:4]])
    assert "Anna has no clear mistake to practise on in 1 graded game." in drill()


def test_a_solved_position_comes_only_with_again(position, drill):
    position()
    drill("3Dx3C")
    assert "Anna has solved all 1: --again repeats them." in drill()
    assert "Position 1 of 1" in drill(flags=["--again"])


# Two games, with a mistake of Anna's in each of their first rounds.

HABITS = {
    "first": [("gave-scopa", 2.0), ("gave-scopa", 3.0), ("missed-seven", 0.7)],
    "second": [("gave-scopa", 2.5), ("gave-coins", 0.6), ("gave-coins", 0.9)],
}


@pytest.fixture
def two_games(run):
    games = [simulated(seed=seed, id=name) for seed, name in enumerate(HABITS, 1)]
    others = simulated(players=["Bruno", "Carla"], id="theirs")
    run("load", save("games.jsonl", *games, others, result_only([11, 3], ["Dino", "Carla"])))
    for name, habits in HABITS.items():
        with writing(ARCHIVE) as database:
            game = fetch_one(database, find_game(database, name))
        keep(name, [_first_choice(game, n, *habit) for n, habit in enumerate(habits, 1)])


def _first_choice(game, round_number, habit, loss):
    """Anna's first play of the round, as a mistake."""
    turns = enumerate(game.rounds[round_number - 1].turns(), 1)
    ply, (view, made) = next(turn for turn in turns if turn[1][0].seat == 0)
    others = [alternative(str(move), 0.0) for move in view.legal_moves() if move != made]
    played = alternative(str(made), loss)
    return mistake(played.move, [*others, played], habit, round_number, ply)


def losses_in(shown):
    return [float(loss) for loss in re.findall(r"and lost (\d\.\d+)", shown)]


@pytest.mark.parametrize(
    ("flags", "losses"),
    [
        ([], [3.0, 0.9, 0.7, 2.5, 0.6, 2.0]),
        (["--count", "3"], [3.0, 0.9, 0.7]),
        (["--habit", "gave-scopa"], [3.0, 2.5, 2.0]),
        (["--habit", "leaving coins to be taken", "--habit", "Missed-Seven"], [0.9, 0.7, 0.6]),
        (["--game", "SECOND"], [2.5, 0.9, 0.6]),
        (["--game", "first", "--habit", "gave-scopa"], [3.0, 2.0]),
        (["--game", "first", "--game", "second", "--count", "2"], [3.0, 0.9]),
    ],
)
def test_the_habits_take_turns_from_the_costliest_down(two_games, drill, flags, losses):
    assert losses_in(drill(*["concede"] * 6, flags=flags)) == losses


def test_missed_positions_wait_for_the_untried_which_are_mixed_anew(two_games, drill):
    drill("concede")
    assert losses_in(drill(*["concede"] * 6)) == [2.5, 0.9, 0.7, 2.0, 0.6, 3.0]


def test_a_position_has_the_score_before_its_round(two_games, drill, rows):
    ((anna,), (rival,)) = rows(
        """select sum(points)::int from round_sides
        where game_id = 'first' and round < 3 group by side order by side"""
    )
    shown = drill(flags=["--habit", "missed-seven"])
    assert f"Score: Anna {anna}, Niccolò {rival}. The game is to 11 points." in shown


@pytest.mark.parametrize(
    ("player", "flags", "code", "why"),
    [
        ("Anna", "--habit gave-scop", 2, '"gave-scop" is no habit; did you mean gave-scopa'),
        ("Anna", "--habit zzz", 2, "known: gave-scopa, gave-coins, missed-seven, missed-scopa"),
        ("Anna", "--game secnd", 2, 'no game has the id "secnd"; did you mean second?'),
        ("Anna", "--game theirs", 2, "Anna did not play in theirs"),
        ("Anna", "--player Bruno", 2, "leave out --player"),
        ("Bruno", "--game theirs", 2, "No moves are graded yet. `scopa-logs analyze`"),
        (
            "Anna",
            "--game first --habit gave-coins",
            0,
            "Anna has no clear mistake of the habit gave-coins in these games. "
            "Habits that have positions: gave-scopa (2), missed-seven (1).",
        ),
        ("Anna", "--player-count 4", 0, "The filters leave Anna no game with recorded plays."),
        ("Niccolò", "", 0, "Niccolò has no clear mistake to practise on in 2 graded games."),
        ("Dino", "", 0, "Dino has no game with recorded plays."),
    ],
)
def test_it_says_why_there_is_nothing_to_ask(two_games, drill, player, flags, code, why):
    assert why in drill(flags=flags.split(), player=player, code=code)
