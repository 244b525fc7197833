"""A game's replay as a list of frames, which the page holds as JSON and `viewer.js` displays.

The script knows no rules and no language: every sentence that it shows is worded here.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, NotRequired, TypedDict

from scopa_logs.analysis.scale import FLAGGED
from scopa_logs.analysis.verdicts import NEXT_PLAYER, Decision
from scopa_logs.game.cards import Cards, name, names
from scopa_logs.game.codes import Code
from scopa_logs.game.round import Round
from scopa_logs.replay.game import Game, PlayedRound
from scopa_logs.reports.pages.counts import (
    SideCount,
    end_headline,
    end_notes,
    final_count,
    opening_notes,
    running_count,
)
from scopa_logs.reports.pages.positions import (
    Phrase,
    decision_explanation,
    end_id,
    phrase,
    phrase_naming,
    play_id,
)
from scopa_logs.reports.words import figures
from scopa_logs.reports.words.corrections import recorded_outcome, round_corrections
from scopa_logs.reports.words.games import note_lines, play_in_words
from scopa_logs.reports.words.labels import grade_name
from scopa_logs.reports.words.reviews import chance_rows, chance_texts, move_rows
from scopa_logs.stats.review import Review
from scopa_logs.support.messages import tr, tr_as
from scopa_logs.support.text import printable

# A card that is not known is None.
Hand = Sequence[str | None]


class FrameMove(NamedTuple):
    move: Phrase
    # The other cells of its MoveRow or ChanceRow.
    cells: list[str]


class FrameVerdict(TypedDict):
    grade: str
    summary: Phrase
    explanation: Phrase
    moves: list[FrameMove]
    # What ranks the moves, which chooses the headings of their table.
    measure: Literal["margin", "chance"]


class Frame(TypedDict):
    """The position before a play, or at the end of a round. What does not apply is left out."""

    # For links: `r2p17` or `r2end`.
    id: str
    where: str
    words: Phrase
    # By side.
    score: list[SideCount]
    notes: NotRequired[list[Phrase]]
    # Why to read the notes or the verdict, which a phone has below its edge. Keys of `names`.
    marks: NotRequired[list[str]]
    # Whether "Next mistake" stops here.
    flagged: NotRequired[bool]

    # For a round with plays. The hands are by seat.
    dealer: NotRequired[int]
    hands: NotRequired[list[Hand]]
    table: NotRequired[list[str]]
    take: NotRequired[list[str]]
    # For a round without: what stands in the place of the cards.
    no_plays: NotRequired[str]

    # For a play.
    seat: NotRequired[int]
    card: NotRequired[str]
    verdict: NotRequired[FrameVerdict]


class Replay(TypedDict):
    frames: list[Frame]
    # Of each grade and mark.
    names: dict[str, str]
    # The words under a marked card.
    played: str
    taken: str
    # For screen readers.
    hidden_card: str


def replay_of(review: Review) -> Replay | None:
    """None if no round has any cards to show."""
    game = review.game
    if not any(played.state for played in game.rounds):
        return None
    frames: list[Frame] = []
    for played in game.rounds:
        frames += _round_frames(review, played)
    grades = {decision.grade for decision in review.decisions}
    marks = {"breach": tr("breach"), "corrected": tr("corrected"), "note": tr("note")}
    return Replay(
        frames=frames,
        names=marks | {grade: grade_name(grade) for grade in sorted(grades)},
        played=tr_as("under a card", "played"),
        taken=tr_as("under a card", "taken"),
        hidden_card=tr("a hidden card"),
    )


def _round_frames(review: Review, played: PlayedRound) -> list[Frame]:
    """One for each play, and one for the end. So a frame's index is the plays before it."""
    game = review.game
    frames = list(_play_frames(review, played, played.state)) if played.state else []
    frames.append(_end_frame(game, played))
    for problem in game.errors_in(played.number):
        # The end of the round tells of a wrong score. A breach without a ply is in the deal.
        if problem.code != Code.WRONG_SCORE:
            sentence = tr("Against the rules: {problem}.", problem=problem.message)
            frame = frames[problem.ply - 1 if problem.ply else 0]
            _add_note(frame, "breach", phrase(sentence, game.players))
    for sentence in round_corrections(game, played):
        _add_note(frames[-1], "corrected", phrase(sentence, game.players))
    if played is game.rounds[-1] and (recorded := recorded_outcome(game)):
        _add_note(frames[-1], "corrected", [printable(recorded)])
    for line in note_lines(game, played):
        sentence = tr("Note: {note}", note=line.text)
        _add_note(frames[line.plays_before], "note", [printable(sentence)])
    return frames


def _add_note(frame: Frame, mark: str, note: Phrase) -> None:
    frame.setdefault("notes", []).append(note)
    marks = frame.setdefault("marks", [])
    if mark not in marks:
        marks.append(mark)
    if mark != "note":
        frame["flagged"] = True


def _play_frames(review: Review, played: PlayedRound, state: Round) -> Iterator[Frame]:
    game, mover_hands = review.game, played.hands()
    decisions = {
        decision.ply: decision for decision in review.decisions if decision.round == played.number
    }
    for play_index, (view, move) in enumerate(played.turns()):
        ply = play_index + 1
        words = play_in_words(game.rules, NEXT_PLAYER, state.plays[play_index])
        frame = Frame(
            id=play_id(played.number, ply),
            where=tr(
                "Round {round}, play {ply} of {plays}",
                round=played.number,
                ply=ply,
                plays=game.rules.plays_per_round,
            ),
            words=phrase_naming(words, game.players[view.seat]),
            score=running_count(game.rules, view.piles, view.scope, view.totals),
            dealer=played.dealer,
            hands=_all_hands(played, state, mover_hands, play_index),
            table=names(view.table),
            take=names(move.take),
            seat=view.seat,
            card=name(move.card),
        )
        if ply == 1:
            frame["notes"] = _plain(opening_notes(game, state))
        if decision := decisions.get(ply):
            frame["verdict"] = _verdict(review, decision)
            if decision.grade in FLAGGED:
                frame["marks"] = [decision.grade]
                frame["flagged"] = True
        yield frame


def _all_hands(
    played: PlayedRound, state: Round, mover_hands: Sequence[Cards], play_index: int
) -> list[Hand]:
    """Every seat's hand before a play, with None for each card that is not known."""
    rules = state.rules
    hands: list[Hand] = [list(names(hand)) for hand in played.hands_before(play_index, mover_hands)]
    next_deal = (play_index // rules.plays_per_deal + 1) * rules.plays_per_deal
    for turn in range(play_index, min(play_index + rules.players, next_deal)):
        seat = state.seat_at(turn)
        hands[seat] = hands[seat] or [None] * rules.cards_in_hand(turn)
    return hands


def _end_frame(game: Game, played: PlayedRound) -> Frame:
    frame = Frame(
        id=end_id(played.number),
        where=tr("Round {round}, the end", round=played.number),
        words=[printable(end_headline(game, played))],
        score=_end_count(game, played),
        notes=_plain(end_notes(game, played)),
    )
    if state := played.state:
        frame["dealer"] = played.dealer
        frame["table"] = names(state.table)
        if played.is_over and state.leftovers_side is not None:
            frame["take"] = names(state.table)
    elif played.breakdown or played.overturned_score:
        frame["no_plays"] = tr("This round is from a scoresheet, which has no plays.")
    elif played.is_over:
        frame["no_plays"] = tr("Only the score of this round is recorded.")
    return frame


def _end_count(game: Game, played: PlayedRound) -> list[SideCount]:
    if played.is_over:
        return final_count(game.rules, played)
    if state := played.state:
        return running_count(game.rules, state.piles, state.scope, played.totals_before)
    return [SideCount([], [], None, total) for total in played.totals_before]


def _plain(sentences: Sequence[str]) -> list[Phrase]:
    """For sentences that name no card, whatever their players are called."""
    return [[printable(sentence)] for sentence in sentences]


def _verdict(review: Review, decision: Decision) -> FrameVerdict:
    rows = chance_rows(decision) if decision.by_chance else move_rows(decision.alternatives)
    moves = []
    for move, *cells in rows:
        label = tr("{move} (played)", move=move) if move == decision.played else move
        moves.append(FrameMove(phrase(label), cells))
    return FrameVerdict(
        grade=decision.grade,
        summary=phrase(_summary(decision)),
        explanation=decision_explanation(review, decision),
        moves=moves,
        measure="chance" if decision.by_chance else "margin",
    )


def _summary(decision: Decision) -> str:
    if decision.played == decision.best:
        return tr("The best move.")
    if decision.by_chance:
        return _summary_by_chance(decision)
    loss = figures.loss_text(decision.loss, decision.loss_se)
    if decision.grade == "unclear":
        return tr("The gap to {best} is {loss}.", best=decision.best, loss=loss)
    if decision.exact:
        return tr("Loses {loss} (exact).", loss=loss)
    return tr("Loses {loss}.", loss=loss)


def _summary_by_chance(decision: Decision) -> str:
    chances = chance_texts(decision)
    if chances.played == chances.highest:
        return tr(
            "Chance of winning {chance}, as with {best}.", chance=chances.played, best=decision.best
        )
    return tr(
        "Chance of winning {chance}, against {best_chance} with {best}.",
        chance=chances.played,
        best_chance=chances.highest,
        best=decision.best,
    )
