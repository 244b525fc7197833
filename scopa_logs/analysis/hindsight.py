"""Whether a mistake was punished. This looks at later plays, and so enters no grade."""

from scopa_logs.analysis.reasons import ReasonCode
from scopa_logs.game.cards import SETTEBELLO, SEVENS
from scopa_logs.game.round import Round


def was_punished(code: ReasonCode, state: Round, play_index: int) -> bool | None:
    """Whether the harm of a play came about.

    None if the reason names no harm that can be looked for, or if the record stops too soon.
    """
    side = state.rules.side_of(state.seat_at(play_index))
    reply = state.plays[play_index + 1] if play_index + 1 < len(state.plays) else None
    match code:
        case ReasonCode.MISSED_SETTEBELLO if state.finished:
            return not state.final_piles()[side] & SETTEBELLO
        case ReasonCode.LAST_CAPTURE if state.finished:
            return state.last_taker != side
        case ReasonCode.GAVE_SCOPA if reply:
            return reply.scopa
        case ReasonCode.GAVE_SETTEBELLO if reply:
            return bool(reply.move.winnings & SETTEBELLO)
        case ReasonCode.GAVE_SEVEN if reply:
            return bool(reply.move.take & SEVENS)
    return None
