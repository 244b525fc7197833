"""The reasons of a hint: a clear position for each, and their truth in played games."""

import pytest

from scopa_logs.analysis.hints.advice import ObservationCode, Whereabouts
from scopa_logs.analysis.hints.observations import observe
from scopa_logs.game.cards import DECK, cards, move_of, names
from scopa_logs.game.view import View
from scopa_logs.notation.record import Record
from scopa_logs.notation.rules_text import fewest_players, rules_for
from scopa_logs.replay.referee import replay
from scopa_logs.reports.words.observations import observations_text
from tests import naive
from tests.games import RULE_SETS, simulated


def position(hand, table, ours="", theirs="", out=None, rules="classic"):
    """With `out`, the other side has taken every card that is not named."""
    settled = rules_for(rules, fewest_players(rules))
    hand, table, ours, theirs = map(cards, (hand, table, ours, theirs))
    if out is not None:
        theirs = DECK & ~(hand | table | ours | cards(out))
    index = (table | ours | theirs).bit_count() - settled.table_size
    assert settled.cards_in_hand(index) == hand.bit_count()
    return View(settled, 0, hand, table, (ours, theirs), (0, 0), 1, index, (), (0, 0))


def facts(view, move, **more):
    return observe(view, move_of(*move.replace("x", "+").split("+")), **more)


EARLY = position("7D 1C", "4B 3S", ours="8C 8S", theirs="2C 2S")
SETTEBELLO_LIES = position("7C 2D 9S", "7D 2C 10B 10C")
CLEAR = [
    (EARLY, "7Dx3S+4B", "Makes a scopa. Brings the settebello home."),
    (EARLY, "7Dx3S+4B", "Wins 3 cards, with 1 seven and 1 coin."),
    (
        EARLY,
        "1C",
        "Takes nothing. Passes up a scopa. Passes up a capture that wins the settebello.",
    ),
    (EARLY, "1C", "Leaves a scopa to an 8. There are 2 still out."),
    (SETTEBELLO_LIES, "7Cx7D", "Takes the settebello."),
    (SETTEBELLO_LIES, "2Dx2C", "Leaves the settebello to a 7. There are 2 still out."),
    (position("7C 2D 9S", "7B 2C 10B 10C"), "2Dx2C", "Leaves a seven to a 7. There are 2 still"),
    (
        position("4C 9S", "6B 10B", "4D 4S", "6C 6S"),
        "4C",
        "The laid card is open to a 4. One is still",
    ),
    (
        position("4C 4B", "9B 10B", "4D 4S", "6C 6S"),
        "4C",
        "The next player cannot take the laid card.",
    ),
    (position("1C 9S", "4B 3S", "8C 8S 8B 8D"), "1C", "an 8 could sweep what it"),
    (position("1C 9S", "4B 3S", "8C 8S", "2C 2S"), "9S", "Leaves no scopa."),
    (position("5C 5S 9S", "10B 10C 8S 8D"), "5C", "Keeps 5S, which could win back the laid card."),
    (position("1C 9S", "4B 3S", out="8D 5C"), "1C", "a scopa to an 8. 8D is held by the next"),
    (position("1C 9S", "7D 10S", out="8D 5C"), "1C", "settebello to an 8. 8D is held by the"),
    (
        position("2C 9S", "7D 10S", out="8D 1C"),
        "2C",
        "Leaves nothing that the next player can take",
    ),
    (position("2C 9S", "7D 10S", out="10D 1C"), "2C", "which the next player cannot take."),
    (position("7C", "4B 3S", out=""), "7Cx3S+4B", "Clears the table, which is no scopa here."),
    (position("4C", "4B 3S", out=""), "4Cx4B", "As the last capture, it also gets 3S."),
    (
        position("4D 9S", "4B 3S", ours="1D 2D 3D 8D 10D 10C", out="5C 6C"),
        "4Dx4B",
        "Makes sure of the coins.",
    ),
    (
        position("3C 9S", "3D 10S", ours="1D 2D 1C 2C", rules="napola=true"),
        "3Cx3D",
        "Scores 3 for the napola.",
    ),
    (
        position("7C 1D 1C 2D 2C 5D 5C 9D 9C 10D", "4B 3S", rules="scientifico"),
        "7Cx3S+4B",
        "Unpairs the 3s, the 4s and the 7s (spariglio).",
    ),
    (
        position("7C 1D 1C 2D 2C 5D 5C 9D 9C", "4B 3S", "", "7S 4C 3C", rules="scientifico"),
        "7Cx3S+4B",
        "Pairs the 3s, the 4s and the 7s again.",
    ),
    (
        # The other three hold a card each, and all are eights.
        position("1C", "4B 3S", out="8D 8C 8S", rules="scientifico"),
        "1C",
        "a scopa to an 8. One must be held by the next player.",
    ),
]


@pytest.mark.parametrize(("view", "move", "words"), CLEAR, ids=[case[2] for case in CLEAR])
def test_a_clear_position(view, move, words):
    assert words in observations_text(facts(view, move))


def test_every_reason_has_a_clear_position():
    assert {fact.code for view, move, _ in CLEAR for fact in facts(view, move)} == set(
        ObservationCode
    )


def test_cards_that_may_lie_in_a_forgotten_pile_are_not_said_to_be_out():
    words = observations_text(facts(EARLY, "1C", piles_are_whole=False))
    assert "Up to 2 may still be out" in words


@pytest.mark.parametrize("rule_set", RULE_SETS, ids=str)
def test_what_is_said_of_a_played_move_is_borne_out_by_the_game(rule_set):
    events = simulated(*rule_set)
    game = replay(Record.of_events(events))
    rules = game.rules
    for played, due in zip(game.rounds[:3], naive.rounds(rules, events), strict=False):
        plays = due["plays"]
        for (view, move), play, reply in zip(played.turns(), plays, plays[1:], strict=False):
            found = observe(view, move)
            assert observations_text(found)
            said = {fact.code: fact for fact in found}
            assert (ObservationCode.SCOPA in said) == play["scopa"]
            for fact in found:
                if fact.code is ObservationCode.SECURES_AWARD:
                    assert due["score"][play["side"]][fact.award] == 1

            replies = list(naive.moves(rules, reply["hand"], reply["table"]))
            can_sweep = {
                card
                for card, take in replies
                if naive.is_scopa(rules, reply["table"], card, take, reply["last"])
            }
            threat = said.get(ObservationCode.LEAVES_SWEEP)
            assert can_sweep <= set(names(threat.cards) if threat else [])
            if threat and threat.whereabouts is Whereabouts.ALL_HELD:
                assert can_sweep == set(names(threat.cards))
            if threat and threat.whereabouts is Whereabouts.ONE_HELD:
                assert can_sweep
            can_take_it = {card for card, take in replies if play["card"] in take}
            if ObservationCode.LAYS_SAFE_CARD in said:
                assert not can_take_it
            if ObservationCode.LAYS_OPEN_CARD in said:
                assert can_take_it <= set(names(said[ObservationCode.LAYS_OPEN_CARD].cards))
            if ObservationCode.LEAVES_NO_CAPTURE in said:
                assert not any(take for _, take in replies)
