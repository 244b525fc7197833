"""`hint` for a position that is remembered."""

import shlex

import pytest

from scopa_logs.notation.rules_text import rules_for
from tests import naive
from tests.analysis.test_later_rounds import chance_from
from tests.games import RULE_SETS, opening, save, simulated

BARE = ("hint", "--hand", "7D 1C 9S", "--table", "4B 3S", "--effort", "quick")


def plays_in(rules="classic", players=2, seed=1):
    (first, *_) = naive.rounds(rules_for(rules, players), simulated(rules, players, seed))
    return first["plays"]


def flags_of(play):
    """The hand, the table, the piles and the scope before a play."""
    sides = len(play["piles"])
    ours, *theirs = order = [(play["side"] + step) % sides for step in range(sides)]
    flags = ["--hand", " ".join(play["hand"]), "--table", " ".join(play["table"])]
    flags += ["--ours", " ".join(play["piles"][ours])]
    for side in theirs:
        flags += ["--theirs", " ".join(play["piles"][side])]
    return [*flags, "--scope", "-".join(str(play["scope"][side]) for side in order)]


def last_capture_of(play):
    return ["--last-capture", "ours" if play["taker"] == play["side"] else "theirs"]


def minimax(rules, play, reply, row, taker, worth=None):
    side = play["side"]
    hands = [play["hand"], reply["hand"]][:: -1 if side else 1]
    move = (row["card"], set(row["take"]))
    position = (hands, play["table"], play["piles"], play["scope"], taker)
    return naive.best_margin(rules_for(rules, 2), side, *position, only=move, worth=worth)


@pytest.mark.parametrize("rules", ["classic", "escoba", "napola=true,leftovers=dealer"])
@pytest.mark.parametrize("index", range(30, 35))
def test_a_known_ending_is_that_of_brute_force(run, rules, index):
    play, reply = plays_in(rules, seed=index)[index : index + 2]
    flags = [*flags_of(play), *last_capture_of(play), "--rules", rules]
    rows = run("hint", *flags, "--format", "json").json
    values = [row["value"] for row in rows]
    assert values == [minimax(rules, play, reply, row, play["taker"]) for row in rows]
    assert values == sorted(values, reverse=True)
    assert rows and all(row["exact"] and row["sampled"] == [] for row in rows)


def test_a_known_ending_says_what_is_held_and_samples_nothing(run):
    play = plays_in()[30]
    out = run("hint", *flags_of(play), *last_capture_of(play)).out
    assert "exact margin" in out and "play 31 of 36" in out and "The next player holds" in out
    assert "sampled" not in out and "unseen" not in out


def chance_after(rules, totals):
    """Of the first of two sides, by the rule book. Only a game that goes on is estimated."""
    lead = (totals[0] - totals[1]) * (-1 if rules.lowest_wins else 1)
    is_last_round = rules.rounds or max(totals) >= rules.target
    if is_last_round and lead == 0 and (rules.rounds or rules.tie == "draw"):
        return 0.5
    if is_last_round and abs(lead) >= rules.win_by:
        return float(lead > 0)
    return chance_from(rules, totals)


@pytest.mark.parametrize(
    ("rules", "score"),
    [
        ("classic", (9, 10)),
        ("classic", (8, 6)),
        ("tie=draw", (9, 9)),
        ("win_by=2", (14, 13)),
        ("target=5000,win_by=2", (4997, 4998)),
        ("lowest_wins=true", (9, 8)),
        ("escoba", (17, 19)),
        ("rounds=3", (5, 4)),
    ],
)
@pytest.mark.parametrize("index", [30, 31, 32])
def test_the_chance_in_a_known_ending_is_that_of_brute_force(run, rules, score, index):
    settled = rules_for(rules, 2)
    play, reply = plays_in(rules.replace("5000", "11"), seed=index)[index : index + 2]
    flags = [*flags_of(play), *last_capture_of(play), "--rules", rules]
    flags += ["--score", f"{score[0]}-{score[1]}", *(["--round", 3] if settled.rounds else [])]
    rows = run("hint", *flags, "--format", "json").json

    side = play["side"]

    def worth(points):
        chance = chance_after(settled, [score[0] + points[side], score[1] + points[1 - side]])
        return -chance if side else chance

    due = [minimax(rules, play, reply, row, play["taker"], worth) for row in rows]
    assert [row["win_chance"] for row in rows] == pytest.approx(due, abs=1e-5)
    assert [row["win_chance_loss"] for row in rows] == pytest.approx(
        [due[0] - chance for chance in due], abs=1e-5
    )
    assert [row["value"] for row in rows] == [
        minimax(rules, play, reply, row, play["taker"]) for row in rows
    ]
    order = [(row["win_chance"], row["value"]) for row in rows]
    assert order
    assert order == sorted(order, reverse=True) and all(row["exact"] for row in rows)


def ranked_ending(run, hand, table, ours, theirs, *flags):
    flags = ["--hand", hand, "--table", table, "--ours", ours, "--theirs", theirs, *flags]
    rows = run("hint", *flags, "--last-capture", "theirs", "--format", "json").json
    return [(row["card"], row["value"], row["win_chance"]) for row in rows]


def test_of_equal_margins_the_one_that_ends_the_game_is_best(run):
    ours = "1D 1S 2D 2S 2B 3S 3B 4C 4B 6C 6B 7D 7C 8B 9D 9C 10D 10S"
    theirs = "1C 1B 4D 4S 5C 5S 6D 6S 8C 8S 10C 10B"
    rows = ranked_ending(run, "3D 7B 9S", "2C 3C 5B 7S", ours, theirs, "--score", "8-9")
    # 3-1 wins at 11-10, and 2-0 only leads by 10-9.
    from_10_9 = pytest.approx(chance_from(rules_for("classic", 2), [10, 9]), abs=1e-5)
    assert rows == [("9S", 2, 1), ("3D", 2, from_10_9), ("7B", 2, from_10_9)]


def test_the_best_margin_comes_last_if_it_loses_the_game(run):
    ours = "2D 3D 3S 3B 7D 7S 8S 8B 9C 9S 9B 10D"
    theirs = "1D 1S 2C 2S 2B 3C 4D 4C 4B 5D 5C 5S 5B 6D 6B 7C 7B 8D 8C 9D"
    ending = ("1C 6C 10S", "1B 10B", ours, theirs, "--rules", "lowest_wins=true")
    assert ranked_ending(run, *ending)[0] == ("6C", 1, None)
    *others, last = ranked_ending(run, *ending, "--score", "9-7")
    assert last == ("6C", 1, 0)
    assert others and all(margin == 0 and chance > 0.2 for _, margin, chance in others)


def test_without_the_last_capture_both_answers_count_alike(run):
    # Nobody can capture any more, so the table goes to whoever captured last.
    hand, table, held = {"1C"}, {"10D", "10C", "9D", "8D", "7D"}, {"2C"}
    deck = {f"{value}{suit}" for value in range(1, 11) for suit in "DCSB"}
    rest = sorted(deck - hand - table - held)
    play = {"hand": hand, "table": table, "side": 0, "scope": [0, 0]}
    play["piles"] = [set(rest[::2]), set(rest[1::2])]
    ran = run("hint", *flags_of(play), "--format", "json")
    (row,) = ran.json
    ours, theirs = (minimax("classic", play, {"hand": held}, row, taker) for taker in (0, 1))
    assert ours > theirs
    assert (row["value"], row["exact"]) == ((ours + theirs) / 2, False)
    assert "sampled: who captured last" in ran.err


def test_hand_and_table_alone_are_enough(run):
    ran = run(*BARE, "--format", "json")
    best = ran.json[0]
    assert (best["card"], best["take"], best["exact"]) == ("7D", ["3S", "4B"], False)
    assert (best["reasons"][0], best["win_chance"], best["game_id"]) == ("scopa", None, None)
    assert best["sampled"] == ["piles", "turn", "last-capture"]
    assert len(ran.json) > 1
    assert all("Passes up a scopa" in row["explanation"] for row in ran.json[1:])
    assert "sampled" in ran.err and "sampled" in run(*BARE).out
    assert ran == run(*BARE, "--format", "json") != run(*BARE, "--format", "json", "--seed", 1)


def test_the_chance_of_winning_follows_the_score(run):
    def best(*flags):
        return run(*BARE, *flags, "--format", "json").json[0]["win_chance"]

    assert 0 < best("--score", "4-10") < best("--score", "9-10") < best("--score", "10-4") <= 1
    assert best("--score", "9-10", "--scope", "0-2") < best("--score", "9-10") - 0.2
    assert "chance of winning" in run(*BARE, "--score", "9-10").out


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--score 2-3", "unlikely to end a game to 11"),
        ("--score 9-10 --rules escoba", "unlikely to end a game to 21"),
        ("--score 9-10 --rules rounds=4", "only in the last round (--round 4)"),
        ("--score 9-10 --rules rounds=4 --round 3", "only in the last round"),
        ("--rules rounds=4 --round 4", "with --score"),
    ],
)
def test_it_says_why_there_is_no_chance_of_winning(run, flags, words):
    ran = run(*BARE, *flags.split(), "--format", "json")
    assert ran.json[0]["win_chance"] is None
    assert words in ran.err


def test_the_lead_at_scientifico_needs_only_the_hand(run):
    flags = ["--hand", "1D 1C 1S 2C 4B 5S 7D 8C 9B 10S", "--table", "none", "--effort", "quick"]
    out = run("hint", *flags, "--rules", "scientifico").out
    assert "play 1 of 40" in out and "Leaves a scopa to an ace. One is still out." in out
    # Two have played before the seat opposite the leader, so the table was swept.
    ran = run("hint", *flags, "--rules", "scientifico", "--dealer", "next", "--format", "json")
    assert ran.json[0]["sampled"] == ["piles"]


def test_what_is_remembered_of_the_piles_counts(run):
    def margin(flag):
        return run(*BARE, flag, "7C 7S 7B 2D 3D 4D 5D ...", "--format", "json").json[0]["value"]

    # The primiera and the coins change sides.
    assert margin("--ours") - margin("--theirs") > 2


def test_piles_that_cannot_be_whole_are_filled_in_and_it_says_so(run):
    assert "cards are missing" in run(*BARE, "--ours", "7C", "--theirs", "2D 2C").out
    assert "taken to be whole" in run(*BARE, "--ours", "7C 7S").out
    assert "may be amiss" in run(*BARE, "--ours", "7C 6S").out


@pytest.mark.parametrize(("rules", "players"), RULE_SETS)
def test_any_rules_and_players(run, rules, players):
    play = plays_in(rules, players)[13]
    legal = list(naive.moves(rules_for(rules, players), play["hand"], play["table"]))
    flags = flags_of(play)
    for given in (flags, flags[:4]):
        more = ["--rules", rules, "--player-count", players, "--effort", "quick"]
        rows = run("hint", *given, *more, "--format", "json").json
        assert sorted((row["card"], sorted(row["take"])) for row in rows) == sorted(
            (card, sorted(take)) for card, take in legal
        )
        assert all(row["explanation"] for row in rows)


@pytest.mark.parametrize(
    "flags",
    [
        '--hand "sette di denari, asso di coppe, 9s" --table 4b+3s',
        '--hand "7D AH QS" --table "4C 3S"',
        '--hand "7 oros 1 copas 11 espadas" --table "4 bastos 3 espadas" --deck spanish',
        '--hand "6 10 28" --table "33 22" --card-numbers DCSB',
    ],
)
def test_cards_are_spelled_as_anywhere(run, flags):
    # The first hint of all also says that it compiles.
    due = run(*BARE)._replace(err="")
    assert run("hint", *shlex.split(flags), "--effort", "quick") == due


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "give a file"),
        ("--hand 7D", "both --hand and --table"),
        ("g.jsonl --score 9-10", "either files or a position"),
        ("--hand 7D 1C --table 3S", "several cards need quotes"),
        ("--hand 7D --table 3S --ours 7C,7S --ours 7B,5C", "give --ours once"),
        ("--hand 7D --hand 1C --table 3S", "give --hand once"),
        ("--hand 7D --table 7D", "7D is given twice"),
        ("--hand 7D --table 3S --theirs 1C,3s", "3S is given twice"),
        ("--hand 7X --table 3S", "not a card"),
        ("--hand '' --table 3S", "no card to play"),
        ("--hand 1D,2D,3D,4D --table 3S", "deals 3 at a time"),
        ("--hand 1D --table 3S --score 9", "a number for each of the 2 sides"),
        ("--hand 1D --table 3S --score 11-3", "is over"),
        ("--hand 1D --table 3S --stock 5", "never 5"),
        ("--hand 1D --table 3S --round 2", "rounds=4"),
        ("--hand 1D --table 3S --round 3 --rules rounds=2", "no round 3"),
        ("--hand 1D --table 3S --score 5-3 --rules rounds=1", "before the first round"),
        ("--hand 1D --table 3S --scope 20-0", "scope of 20-0"),
        ("--hand 1D --table 3S --dealer opposite", "four or six"),
        ("--hand 1D --table 3S --encoding utf-8", "--encoding is for reading files"),
        ("--hand 1D --table 3S --theirs 2C,2S --player-count 3", "each of the 2 opponents"),
        ("--hand 1D --table 3S --theirs 2C --theirs 2S", "--theirs once"),
        ("--hand 1D --table 3S --rules scopone --player-count 2", "for four players"),
        ("--hand 1D --table '' --last-capture ours", "the table is empty"),
        ("--hand 1D --table 3S --ours '' --last-capture ours", "has no pile"),
        ("--hand 1D --table 3S --ours '' --theirs ''", "cannot have made these piles"),
        ("--hand 1D,2D,3D --table 3S,4S,5S --ours 1C,1S,2C --stock 30", "at most 5"),
        ("--hand 1D,2D,3D --table 3S --stock 30 --dealer next", "no play of a round"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(run, flags, cause):
    assert cause in run("hint", *shlex.split(flags), code=2).err


def test_a_file_gets_reasons_beside_its_released_fields(run):
    path = save("g.jsonl", opening("1C 2S 3B 4C", hands=["10S 9C 8B"]))
    best = run("hint", path, "--effort", "quick", "--format", "json").json[0]
    released = ["game_id", "player", "card", "take", "value", "se", "exact", "loss", "loss_se"]
    assert list(best)[:9] == released
    assert best["explanation"].startswith("Makes a scopa.")
    assert "Makes a scopa." in run("hint", path, "--effort", "quick").out


def test_a_file_near_its_end_gets_the_chance_for_the_side_to_move(run):
    header, *under_way = opening("1C 2S 3B 4C", "10Cx1C+2S+3B+4C", hands=["10C 2D 3D", "5S 9C 8B"])

    def saved(anna, niccolo, rules="classic"):
        earlier = [
            {"type": "round", "dealer": "Anna"},
            {"type": "score", "points": {"Anna": anna, "Niccolò": niccolo}},
        ]
        return save("g.jsonl", [header | {"rules": rules}, *earlier, *under_way])

    def chance(*totals):
        rows = run("hint", saved(*totals), "--effort", "quick", "--format", "json").json
        return rows[0]["win_chance"]

    assert chance(2, 2) is None
    assert chance(10, 1) < 0.05 and chance(1, 10) > 0.7
    assert chance(2, 2, "rounds=3") is None
    assert 0 < chance(2, 2, "rounds=2") < 0.5
    out = run("hint", saved(10, 1), "--effort", "quick").out
    assert "Anna 10, Niccolò 1" in out and "chance of winning" in out
