"""A file that is not recognised gets the flags that read it."""

import json
import shlex
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scopa_logs import read, validate
from scopa_logs.notation.input.fields import heading_of, simplified
from tests.games import simulated
from tests.logs import (
    history,
    nested,
    rounds_of,
    save_book,
    save_csv,
    save_json,
    save_lines,
    turns_of,
)

GAME = simulated(seed=4)
SUITS = {"D": "coins", "C": "cups", "S": "swords", "B": "clubs"}
SPELLINGS = {
    "canonical": lambda card: card,
    "words": lambda card: f"{card[:-1]} of {SUITS[card[-1]]}",
    "object": lambda card: {"suit": SUITS[card[-1]], "value": int(card[:-1])},
    "from 0": lambda card: "DCBS".index(card[-1]) * 10 + int(card[:-1]) - 1,
    "by value": lambda card: (int(card[:-1]) - 1) * 4 + "DCBS".index(card[-1]) + 1,
}
KEYS = st.lists(
    st.text("abcdefgiknprsuvwzAKZè_ .$'", min_size=1, max_size=7).filter(
        lambda key: simplified(key) and key == key.strip(" .") and not heading_of(key, ())
    ),
    min_size=20,
    max_size=20,
    unique_by=simplified,
)


def proposed_options(problem):
    """The Python options for the flags that an error proposes, as a shell would take them."""
    words = shlex.split(problem.hint.split("\n")[1])
    options = {"columns": {}, "constants": {}}
    for flag, value in zip(words[::2], words[1::2], strict=True):
        if flag in ("--card-numbers", "--rules"):
            options[flag[2:].replace("-", "_")] = value
        else:
            field, _, path = value.partition("=")
            options["columns" if flag == "--column" else "constants"][field] = path
    return options


def read_as_proposed(name, **options):
    (problem,) = validate(name, **options).problems
    return list(read(name, **options, **proposed_options(problem)))


class Disguise:
    """Writes games under drawn keys, in a drawn shape, among keys that mean nothing to us."""

    def __init__(self, draw):
        self.keys = dict(zip("abcdefghijklmnopqrst", draw(KEYS), strict=True))
        self.spell = SPELLINGS[draw(st.sampled_from(list(SPELLINGS)))]
        captures = ["won", "after", "tuple"]
        if self.spell is SPELLINGS["canonical"]:
            captures.append("move")
        self.captures = draw(st.sampled_from(captures))
        self.table = draw(st.sampled_from(["round", "first", "every", "none"]))
        self.wraps = draw(st.lists(st.booleans(), min_size=4, max_size=4))
        self.has_noise = draw(st.booleans())
        self.shape = draw(st.sampled_from(["lines", "document", "flat", "long list"]))
        self.order = draw(st.randoms(use_true_random=False))

    def cards(self, names):
        return [self.spell(name) for name in names]

    def wrapped(self, level, fields):
        return {self.keys["abcd"[level]]: fields} if self.wraps[level] else fields

    def turn(self, turn, index, later_turns):
        key, card = self.keys, self.spell(turn["card"])
        move = {
            "won": {key["e"]: card, key["f"]: self.cards(turn["won"])},
            "after": {key["e"]: card, key["f"]: self.cards(turn["after"])},
            "tuple": {key["e"]: [card, self.cards(turn["won"])]},
            "move": {key["e"]: "x".join(filter(None, [turn["card"], "+".join(turn["won"])]))},
        }[self.captures]
        fields = self.wrapped(0, move) | self.wrapped(1, {key["g"]: turn["who"]})
        if self.table == "every" or (self.table == "first" and index == 0):
            fields[key["h"]] = self.cards(turn["before"])
        if self.has_noise:
            hand = [other["card"] for other in later_turns if other["who"] == turn["who"]][:3]
            fields |= {key["i"]: self.cards(hand), key["j"]: index, key["k"]: 17 * index % 5}
            fields[key["r"]] = index % 6
        return dict(self.order.sample(list(fields.items()), len(fields)))

    def turns(self, each):
        turns = each["turns"]
        return [self.turn(turn, index, turns[index:]) for index, turn in enumerate(turns)]

    def game(self, events, number):
        key, rounds = self.keys, rounds_of(events)
        label = {key["l"]: f"g-{number}"}
        if self.shape == "flat":
            return [label | turn for each in rounds for turn in self.turns(each)]
        if self.shape == "long list":
            return [label | {key["m"]: [turn for each in rounds for turn in self.turns(each)]}]
        hands = []
        for each in rounds:
            hand = self.wrapped(2, {key["m"]: self.turns(each)})
            if self.table == "round":
                hand[key["n"]] = self.cards(each["opening"])
            hands.append(hand)
        return [label | self.wrapped(3, {key["o"]: hands})]

    def text(self, games):
        values = [value for number, each in enumerate(games) for value in self.game(each, number)]
        if self.shape == "document":
            return json.dumps({self.keys["p"]: values, self.keys["q"]: "1.4"}, indent=1)
        return "".join(json.dumps(value) + "\n" for value in values)


@settings(max_examples=40)
@given(st.data())
def test_the_proposed_flags_read_hidden_games_back_whole(data):
    disguise = Disguise(data.draw)
    rules, players = data.draw(
        st.sampled_from(
            [("classic", 2), ("classic", 3), ("classic", 4), ("scientifico", 4), ("classic", 6)]
        )
    )
    seeds = data.draw(st.lists(st.integers(0, 999), min_size=1, max_size=2, unique=True))
    games = [simulated(rules, players, seed) for seed in seeds]
    Path("log.json").write_text(disguise.text(games))

    found = read_as_proposed("log.json", rules=rules)

    assert [game.problems for game in found] == [[]] * len(games)
    assert [history(game.events()) for game in found] == [history(events) for events in games]
    for game, events in zip(found, games, strict=True):
        assert events[-1]["totals"].items() <= game.totals.items()


def test_the_flags_stay_on_one_line_that_can_be_pasted(run):
    log = nested(GAME, "who", "card", "won", match="m1")
    for hand in log["hands"]:
        hand["turns"] = [
            {"who's turn": turn["who"], "put down": turn["card"], "got": turn["won"]}
            for turn in hand["turns"]
        ]
    lines = run("validate", save_json("a.json", log), code=1).out.split("\n")
    (flags,) = [line for line in lines if line.startswith("  --")]
    assert shlex.split(flags)[1::2] == [
        "game=match", "player=who's turn", "card=put down", "take=got", "table=opening",
    ]  # fmt: skip
    assert "1 valid" in run("validate", "a.json", *shlex.split(flags)).out


@pytest.mark.parametrize("event_type", [{}, {"type": "play"}])
def test_a_log_whose_card_has_the_usual_key_is_not_misread(event_type):
    rows = [event_type | turn for turn in turns_of(GAME, "who", "card", "won")]
    (game,) = read_as_proposed(save_json("a.json", rows))
    assert history(game.events()) == history(GAME)


def test_a_log_without_names_gets_constants():
    (game,) = read_as_proposed(save_json("a.json", turns_of(GAME, "card", "won")))
    assert (game.players, history(game.events())) == (("A", "B"), history(GAME))


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_a_sheet_of_plays_under_other_headings(form):
    rows = [["Serata"], ["N", "Chi", "Gioca", "Prende"]]
    for number, turn in enumerate(turns_of(GAME, "who", "card", "won")):
        rows.append([str(number), turn["who"], turn["card"], " ".join(turn["won"])])
    name = save_csv("a.csv", *map(";".join, rows)) if form == "csv" else save_book("a.xlsx", A=rows)
    (game,) = read_as_proposed(name)
    assert history(game.events()) == history(GAME)


def test_results_under_other_headings():
    name = save_csv("a.csv", "Quando,Casa,Fuori,PC,PF", "14/3/2026,A,B,11,7", "14/3/2026,B,C,3,12")
    assert [game.totals for game in read_as_proposed(name)] == [
        {"A": 11, "B": 7},
        {"B": 3, "C": 12},
    ]


def test_nothing_is_proposed_for_a_file_of_something_else():
    (problem,) = validate(
        save_json("a.json", {"name": "x", "sizes": [{"w": 1}, {"w": 2}]})
    ).problems
    assert "\n" not in problem.hint


@pytest.mark.parametrize(
    "result",
    [
        {"home": "Al", "away": "Bo", "awayScore": 7, "homeScore": 11},
        {"id": "r", "winner": "Al", "host": "Al", "guest": "Bo", "one": 11, "two": 7},
        {"id": "r", "seats": [{"name": "Al", "score": 11}, {"name": "Bo", "score": 7}]},
        {"p1": "Al", "p2": "Bo", "hands": 4, "p1_score": 11, "p2_score": 7, "secs": 90},
    ],
)
def test_each_side_gets_its_own_points(result):
    (game,) = read_as_proposed(save_json("a.json", {"history": [result]}))
    assert game.totals == {"Al": 11, "Bo": 7}


def test_settings_are_not_proposed_as_players():
    result = {"level": "easy", "cards_style": "napoletane", "mine": 11, "theirs": 7}
    (game,) = read_as_proposed(save_json("a.json", [result]))
    assert game.players == ("A", "B")


def test_nothing_is_proposed_that_would_leave_names_out():
    name = save_csv("a.csv", "Nord;Sud;Est;Ovest;NS;EO", "Al;Cy;Bo;Di;11;7")
    assert "\n" not in validate(name).problems[0].hint


def test_a_folder_of_logs_gets_the_flags_too(run):
    Path("logs").mkdir()
    save_json(
        "logs/a.json",
        json.loads(json.dumps(nested(GAME, "who", "card", "won")).replace("card", "c")),
    )
    assert "  --column player=who --column card=c " in run("validate", "logs", code=2).err


def test_without_flags_that_work_the_paths_are_listed():
    one_side = turns_of(GAME, "card", "before")[::2]
    log = [{"seen": {"table": one["before"]}, "put": {"it": one["card"]}} for one in one_side]
    (problem,) = validate(save_json("a.json", {"moves": log})).problems
    assert "\n" not in problem.hint
    assert f'put.it ("{one_side[0]["card"]}")' in problem.hint


def test_a_value_that_stays_by_chance_merges_no_games():
    rounds = [simulated("rounds=1", seed=seed) for seed in range(3)]
    lines = [
        {"coins_to": winner, "moves": turns_of(events, "who", "card", "won")}
        for winner, events in zip(("me", "cpu", "cpu"), rounds, strict=True)
    ]
    assert len(read_as_proposed(save_lines("a.jsonl", lines))) == 3


@pytest.mark.parametrize(("rules", "players"), [("escoba", 2), ("scientifico", 4), ("family", 4)])
def test_the_rules_are_proposed_with_the_flags(rules, players):
    games = [simulated(rules, players, seed) for seed in range(3)]
    log = save_lines("a.jsonl", (nested(events, "who", "card", "won") for events in games))
    assert [game.status for game in read_as_proposed(log)] == ["valid"] * 3


def test_a_name_may_start_with_a_digit():
    name = save_csv("a.csv", "Casa;Ospiti;PC;PO", "4 Assi;Bo;11;7", "Cy;Di;3;11")
    assert [game.winners for game in read_as_proposed(name)] == [("4 Assi",), ("Di",)]
