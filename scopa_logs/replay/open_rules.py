"""Choosing the rules of a record that does not state them, from those that its reader allows."""

from collections.abc import Callable, Sequence

from scopa_logs.game.options import OPTIONS, Setting
from scopa_logs.game.rules import Rules, format_spec
from scopa_logs.notation.events import GameEvent
from scopa_logs.notation.record import OpenRules, Record
from scopa_logs.replay.game import Game
from scopa_logs.support.messages import tr


def settle(record: Record, replay: Callable[[Record, Rules], Game]) -> None:
    """Give the record the first rules under which it is valid, or else has the fewest errors."""
    open_rules, record.open_rules = record.open_rules, None
    header, *body = record.entries
    assert open_rules and isinstance(header, dict) and header["type"] == "game"
    errors = {rules: _errors(replay(record, rules)) for rules in open_rules.choices}
    fewest = min(errors.values())
    if fewest and open_rules.if_none_fits:
        record.entries, record.origins = [open_rules.if_none_fits], record.origins[:1]
        return
    best = [rules for rules in open_rules.choices if errors[rules] == fewest]
    settled: GameEvent = {**header, "rules": best[0].spec}
    record.entries = [settled, *body]
    record.remark = _found_and_assumed(best, open_rules)


def _errors(game: Game) -> int:
    """A wrong claim that follows from an earlier error is only a note on it, and counts too."""
    return sum(1 + len(error.notes) for error in game.errors)


def _found_and_assumed(best: Sequence[Rules], open_rules: OpenRules) -> str:
    """An option is found if all the rules that fit agree on it."""
    chosen = best[0]
    changed = chosen.differences(chosen.preset)
    found, assumed = {}, {}
    for option in OPTIONS:
        if option in open_rules.given:
            continue
        setting = chosen.setting(option)
        if any(rules.setting(option) != setting for rules in best):
            assumed[option] = setting
        elif option in open_rules.told or option in changed:
            found[option] = setting
    sentences = [tr("the log states no rules")]
    if found:
        sentences.append(tr("Its play shows {found}", found=_listed(found)))
    if assumed:
        sentences.append(
            tr("Only assumed: {assumed}. --rules overrules that", assumed=_listed(assumed))
        )
    return ". ".join(sentences)


def _listed(settings: dict[str, Setting]) -> str:
    """With spaces, at which a line can break."""
    return format_spec(settings).replace(",", ", ")
