"""How one net plays under any rules.

A *trait* is a way in which rules differ from those of Scopone. A net has weights for Scopone, and a
change to all of them for each trait. Its weights for some rules are the first plus the changes for
their traits. So a trait costs no time in play, and takes nothing from the games that lack it.

>>> from scopa_logs.game.rules import preset_rules
>>> traits_of(preset_rules("escoba", players=4))
['scopone', 'stock', 'fifteen', 'escoba']
"""

from collections.abc import Mapping

from scopa_logs.analysis.kernel.nets.net import OUTPUT, Net, aligned
from scopa_logs.game.rules import Rules


def _has_traits(rules: Rules) -> dict[str, bool]:
    has_stock = not rules.one_deal
    return {
        # What all the others change.
        "scopone": True,
        "stock": has_stock,
        "two_players": rules.players == 2,
        "many_sides": rules.sides > 2,
        "fifteen": rules.capture == "fifteen",
        "escoba": rules.capture == "fifteen" and has_stock,
        "ace": rules.ace_takes_all,
        "ace_scopa": rules.ace_takes_all and rules.ace_scopa,
        "napola": "napola" in rules.extras,
        "lowest_wins": rules.lowest_wins,
    }


TRAITS = tuple(_has_traits(Rules()))


def traits_of(rules: Rules) -> list[str]:
    return [trait for trait, has_it in _has_traits(rules).items() if has_it]


def net_for(rules: Rules, by_trait: Mapping[str, Net]) -> Net:
    base, *changes = (by_trait[trait] for trait in traits_of(rules))
    net = Net(first=aligned(base.first), second=aligned(base.second))
    for change in changes:
        net.first[...] += change.first
        net.second[...] += change.second
    if rules.lowest_wins:
        net.second[OUTPUT] *= -1
    return net
