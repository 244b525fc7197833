"""Cards as programs and people write them."""

import json
from pathlib import Path

import pytest

from scopa_logs import replay_events
from scopa_logs.notation.cards.spellings import read_card, spelling_of, split_cards
from tests.games import opening, plays_of, save, simulated

SIGNS = {"D": "♦", "C": "♥", "S": "♠", "B": "♣"}
ITALIAN_SUITS = {"D": "denari", "C": "coppe", "S": "spade", "B": "bastoni"}


def respelled(events, spell):
    """The game, with `spell(value, suit)` in place of each card."""

    def card(name):
        return spell(int(name[:-1]), name[-1])

    changed = []
    for event in events:
        fields = {key: list(map(card, event[key])) for key in ("table", "take") if key in event}
        if "card" in event:
            fields["card"] = card(event["card"])
        if "hands" in event:
            fields["hands"] = {who: list(map(card, hand)) for who, hand in event["hands"].items()}
        changed.append(event | fields)
    return changed


def table_read(table, deck=None):
    events = opening("")
    events[0]["deck"], events[1]["table"] = deck, table
    game = replay_events(events)
    return game.problems[0] if game.status == "broken" else " ".join(game.events()[1]["table"])


@pytest.mark.parametrize(
    "written",
    ["sept de carreau", "sept de deniers", "7O", "o7", "7_of_coins", "SevenOfCoins", "7ofcoins",
     "settedidenari", "DenariSette", "7 of Suit.COINS", "Rank.SEVEN of Suit.COINS",
     "Card(7, coins)", "Card(rank=7, suit='coins')", "(7, 'denari')", "Card(7D)", "7_of_coins.png",
     "Seven (7) of coin", [7, "denari"], ["D", "7"], {"seme": "Denari", "valore": 7},
     {"palo": "oros", "número": 7}, {"couleur": "carreau", "valeur": "sept"},
     {"type": "Seven", "suit": "Suit.COINS"}, {"seme": "ori", "numero": 7, "valore": 21},
     {"suit": "D", "value": 7, "type": "card", "number": 6, "color": "red"}],
    ids=str,
)  # fmt: skip
def test_the_settebello(written):
    assert read_card(written, "italian") == "7D"


@pytest.mark.parametrize(
    ("table", "due"),
    [
        ("as de cœur, valet de pique, dame de trèfle, roi de carreau", "1C 8S 9B 10D"),
        ("dix de coupes deux d'épées cavalier de bâtons six de piques", "10C 2S 9B 6S"),
        ("V♥ D♠ R♣ A♦", "8C 9S 10B 1D"),
        ("HQ SA CK DJ", "9C 1S 10B 8D"),
        ("BR DF SC CA", "10B 8D 9S 1C"),
        ("TH TC 2D 3S", "10C 10B 2D 3S"),
        ("1O 10O 8C 3S", "1D 10D 8C 3S"),
        ("1O 10E 8C 3B", "1D 10S 8C 3B"),
        ("1O 10E 7C 3B", "1D 8S 7C 3B"),
        ("Ace (1) of coin Jack (8) of sword, 3B + cup King (10)", "1D 8S 3B 10C"),
        ("sota (10) de oros, rey (12) de copas, 3B, 4B", "8D 10C 3B 4B"),
        ("[(7, 'denari'), (3, 'coppe'), (1, 'spade'), (2, 'B')]", "7D 3C 1S 2B"),
        ("C D R S 2B 3B", "9D 10S 2B 3B"),
        ("[7D 3C 1S 2B]", "7D 3C 1S 2B"),
        ("donna di coppe, re di spade, fante di spade, 2B", "9C 10S 8S 2B"),
        ("donna di coppe, re di spade, cavallo di spade, 2B", "8C 10S 9S 2B"),
        ([{"rank": "King", "value": 10, "suit": "cups"}, [2, "B"], "3B", "4B"], "10C 2B 3B 4B"),
    ],
)
def test_lists_of_cards(table, due):
    assert table_read(table) == due


@pytest.mark.parametrize(
    "written",
    ["OK", "vs", "to", "coro", "(7D)", "7", ["7D", "3C"], ["re", "as"], [7, 3], ["7D", []],
     {"seme": "coppe"}, {"seme": "coppe", "palo": "oros", "valore": 3},
     {"suit": "cups", "rank": "king", "value": "jack"}, {"suit": 0, "value": 7}],
    ids=str,
)  # fmt: skip
def test_what_is_no_card(written):
    assert spelling_of(written) is None


@pytest.mark.parametrize(
    "card",
    ["Ace (2) of coin", "Three (4) of cup", "Jack (10) of cup", "Queen (8) of cup",
     {"tipo": "re", "valore": 9, "seme": "coppe"}],
    ids=str,
)  # fmt: skip
def test_a_word_and_a_number_must_agree(card):
    assert "disagrees with itself" in table_read([card, "5B", "6B", "7B"]).message


def test_one_card_may_stand_for_a_list_of_one():
    events = opening("7C 2D 3D 4B", "7D")
    events[-1]["take"] = [7, "coppe"]
    assert plays_of(replay_events(events).events()) == [("7D", ["7C"])]


def test_a_donna_beside_a_cavallo():
    courts = {8: "donna", 9: "cavallo", 10: "re"}
    events = simulated("rounds=1", deck="italian")
    sicilian = respelled(events, lambda v, s: f"{courts.get(v, v)} di {ITALIAN_SUITS[s]}")
    assert plays_of(replay_events(sicilian).events()) == plays_of(events)
    problem = table_read("donna di coppe, fante di spade, cavallo di spade, 2B")
    assert "also has a donna and a cavallo" in problem.message


def test_a_tunisian_deck_is_proposed_and_read(run):
    assert table_read("QH JC dame-pique KD", "tunisian") == "8C 9B 8S 10D"
    courts = {1: "A", 8: "Q", 9: "J", 10: "K"}
    events = respelled(simulated("rounds=1"), lambda v, s: f"{courts.get(v, v)}{SIGNS[s]}")
    out = run("validate", save("g.jsonl", events), code=1).out
    assert "1 of 1 faulty game would be valid with --deck tunisian." in out
    run("validate", "g.jsonl", "--deck", "tunisian")
    events[0]["deck"] = "french"
    assert replay_events(events).problems[0].hint == "valid with tunisian as the game's deck"


def test_a_tunisian_deck_is_not_proposed_where_it_would_change_nothing():
    swapped = respelled(simulated("rounds=1"), lambda v, s: f"{ {8: 9, 9: 8}.get(v, v) }{SIGNS[s]}")
    assert replay_events(swapped).problems[0].setting is None


def converted(run, name, numbering):
    run("convert", name, "--card-numbers", numbering, "-o", "out.jsonl")
    return [json.loads(line) for line in Path("out.jsonl").read_bytes().splitlines()]


@pytest.mark.parametrize(
    ("numbering", "number"),
    [
        ("DCBS", lambda value, suit: 10 * "DCBS".index(suit) + value - 1),
        ("CDSB,from=1,by=value", lambda value, suit: str(4 * value - 3 + "CDSB".index(suit))),
    ],
)
def test_numbered_cards_in_the_notation(run, numbering, number):
    events = simulated("rounds=1")
    name = save("g.jsonl", respelled(events, number))
    assert plays_of(converted(run, name, numbering)) == plays_of(events)
    assert "--card-numbers" in run("validate", name, code=1).out


def test_numbered_cards_in_shorthand(run):
    text = "Players: A, B\nRound 1: 23 32 18 1\nHands: 6 38 0 / ?\n1. 6x23+32 24 2. 38x 21x1 0"
    Path("g.scopa").write_text(text)
    assert plays_of(converted(run, "g.scopa", "DCBS")) == [
        ("7D", ["3S", "4B"]), ("5B", []), ("9S", ["9C"]), ("2B", ["2D"]), ("1D", []),
    ]  # fmt: skip
    Path("g.scopa").write_text("Players: A, B\nRound: 23 32 18 40")
    assert "from 0 to 39" in run("validate", "g.scopa", "--card-numbers", "DCBS", code=1).out


def test_a_negative_number_keeps_its_sign():
    assert split_cards("-1") == ["-1"]


def test_a_bot_that_plays_itself_needs_two_names():
    (problem,) = replay_events([{"type": "game", "players": ["bot", "Bot"]}]).problems
    assert "give each seat its own name" in problem.hint
