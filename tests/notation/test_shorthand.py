"""Shorthand as it is typed from paper."""

from pathlib import Path

import pytest

from scopa_logs import read
from scopa_logs.notation.formats.shorthand.writer import cannot_hold
from scopa_logs.notation.moves import read_move
from tests.games import errors_of, plays_of

ROUND = "Round: 4B 3S 9C 2D"
WORKED_PLAYS = [("7D", ["3S", "4B"]), ("9S", ["9C"]), ("2B", ["2D"]), ("5C", [])]


def typed(*lines, players="Anna, Bruno"):
    Path("g.scopa").write_text("\n".join([f"Players: {players}", *lines]), encoding="utf-8")
    (game,) = read("g.scopa")
    return game


def events_of(game, event_type):
    assert errors_of(game) == []
    return [event for event in game.events() if event["type"] == event_type]


@pytest.mark.parametrize(
    ("moves", "claims"),
    [
        ("2Bx2D# 5C", [True, None]),
        ("2Bx#, 5C # 6C", [True, None]),
        ("2Bx2D#5C", [True, None]),
        ("2Bx2D#", [True]),
        ("2Bx2D# # at last", [True]),
        ("2Bx2D# 5C#a comment", [True, None]),
        ("2Bx2D # 5C", [None]),
        ("2Bx2D #5C", [None]),
        ("2Bx2D#a comment", [None]),
        ("2Bx2D*# well played", [True]),
    ],
)
def test_a_hash_claims_a_scopa_or_opens_a_comment(moves, claims):
    plays = events_of(typed(ROUND, f"7Dx 9Sx {moves}"), "play")
    assert [play.get("scopa") for play in plays[2:]] == claims


@pytest.mark.parametrize(
    ("moves", "code"),
    [("7Dx# 9Sx", "wrong-scopa"), ("7Dx 9Sx 2Bx# 5Z", "unknown-card"),
     ("7Dx 9Sx 2Bx#or 5C instead", "unknown-card")],
)  # fmt: skip
def test_what_follows_a_hash_is_never_lost_silently(moves, code):
    assert errors_of(typed(ROUND, moves)) == [(3, code)]


def test_a_move_by_itself():
    assert read_move("2Bx2D#") == read_move("2Bx2D*")
    assert (read_move("7S-").card, read_move("7S-").is_bare) == ("7S", False)


@pytest.mark.parametrize("line", ["Captures: implied", "prese: Implicite  # solo le carte"])
def test_implied_captures(line):
    assert plays_of(events_of(typed(line, ROUND, "7D 9Sx 2B# 5C"), "play")) == WORKED_PLAYS


def test_a_choice_must_be_written():
    lines = ("Captures: implied", "Round: 4B 3S 5C 2D")
    (error,) = typed(*lines, "7D").problems
    assert (error.line, sorted(error.legal)) == (4, ["7Dx2D+5C", "7Dx3S+4B"])
    assert "with x" in error.message
    assert errors_of(typed(*lines, "7Dx4B+3S 7S")) == []


def test_laying_down_may_be_a_choice():
    lines = ("Rules: must_capture=false", "Captures: implied", ROUND)
    assert "9Sx9C; or write 9S- if it was laid down" in typed(*lines, "9S").problems[0].message
    plays = events_of(typed(*lines, "9S- 2Bx 1C"), "play")
    assert plays_of(plays) == [("9S", []), ("2B", ["2D"]), ("1C", [])]
    assert errors_of(typed(*lines[1:], "9S-")) == [(4, "missed-capture")]


def test_the_line_is_proposed():
    assert typed(ROUND, "7D 9S 2B 5C").problems[0].hint == "valid with Captures: implied"
    # Here the 7 has a choice, so the line alone is not enough.
    problem = typed("Round: 4B 3S 5C 2D", "7D 7S").problems[0]
    assert ("`Captures: implied`" in problem.hint, problem.setting) == (True, None)
    assert "Captures" not in typed("Captures: written", ROUND, "7D 9S 2B 5C").problems[0].hint


def test_a_mistyped_card_is_traced_among_implied_captures():
    problem = typed("Captures: implied", ROUND, "7D 9S 2B# 5C 5Z 1D").problems[0]
    assert "the round is valid if" in problem.hint


@pytest.mark.parametrize("heading", ["Mano:", "Mano 1:", "MANO 1", "Mano1:", "Mano (Bruno):"])
def test_mano_opens_a_round(heading):
    (opening,) = events_of(typed(f"{heading} 4B 3S 9C 2D"), "round")
    assert opening["table"] == ["4B", "3S", "9C", "2D"]


def test_mano_may_give_the_hands():
    (deal,) = events_of(typed(ROUND, "Mano 1: 7D 1C 9S | ?"), "deal")
    assert deal["hands"] == {"Anna": ["7D", "1C", "9S"]}
    assert len(events_of(typed("Mano: 4B/3S/9C/2D", players="A, B, C, D"), "round")) == 1


@pytest.mark.parametrize(
    ("lines", "dealers"),
    [
        (["Mazziere: Anna", ROUND], ["Anna"]),
        ([ROUND, "Dealer: anna"], ["Anna"]),
        ([ROUND, "Hands: 7D 1C 9S / ?", "Dealer: Anna"], ["Anna"]),
        (["Mazziere: Anna", "Rules: family", "Round (Anna deals): 4B 3S 9C 2D"], ["Anna"]),
        (["Mano 1:", "Punti: 3-1", "Mazziere: Anna", "Mano 2:", "Punti: 2-2"], [None, "Anna"]),
        (["Dealer: Anna", "Score: 3-1", "Dealer: Bruno", "Score: 2-2"], ["Anna", "Bruno"]),
    ],
)
def test_the_dealer_of_this_round_or_the_next(lines, dealers):
    assert [opening.get("dealer") for opening in events_of(typed(*lines), "round")] == dealers


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["Dealer: Anna", ROUND, "Dealer: Bruno"], "two dealers"),
        (["Dealer: Anna", "Dealer: Bruno", ROUND], "two dealers"),
        ([ROUND, "8C", "Dealer: Anna"], "no round follows"),
        (["Dealer: Carla", ROUND], "not in this game"),
        (["Captures: some", ROUND], "implied or written"),
        (["Captures: implied", "Prese: scritte"], "twice"),
    ],
)
def test_doubtful_headings_are_refused(lines, cause):
    assert cause in typed(*lines).problems[0].message


def test_it_cannot_hold_the_detail_of_a_score():
    score = {"type": "score", "points": {"Anna": 1}, "detail": {"Anna": {"cards": True}}}
    assert cannot_hold([score]) == {"the detail of scores"}
