"""The games in which a benchmark shows that the judge does not blame good play.

`python -m benchmarks.grades fair` goes through them, and `docs/grades.md` has its figures.

>>> is_tested(rules_for("classic,target=21,last_scopa=true", 2))
True
>>> is_tested(rules_for("classic,hand_size=6", 2))
False
"""

from functools import lru_cache

from scopa_logs.game.options import Setting
from scopa_logs.game.rules import Rules
from scopa_logs.notation.rules_text import rules_for

_ACE = "ace_takes_all=true"
_ACE_NO_SCOPA = "ace_takes_all=true,ace_scopa=false"
TESTED_GAMES = {
    "two": rules_for("classic", 2),
    "three": rules_for("classic", 3),
    "pairs": rules_for("classic", 4),
    "four": rules_for("family", 4),
    "six": rules_for("classic,teams=false", 6),
    "three-pairs": rules_for("classic", 6),
    "chkobba": rules_for("chkobba", 2),
    "escoba": rules_for("escoba", 2),
    "escoba-three": rules_for("escoba", 3),
    "escoba-pairs": rules_for("escoba", 4),
    "two-ace": rules_for(f"classic,{_ACE}", 2),
    "two-ace-napola": rules_for(f"classic,{_ACE_NO_SCOPA},napola=true,rebello=true", 2),
    "two-napola": rules_for("classic,napola=true", 2),
    "two-lowest": rules_for("classic,lowest_wins=true", 2),
    "pairs-ace": rules_for(f"classic,{_ACE_NO_SCOPA}", 4),
    "scopone": rules_for("scopone", 4),
    "rebello": rules_for("scopone,rebello=true", 4),
    "scientifico": rules_for("scientifico", 4),
    "ace": rules_for(f"scientifico,{_ACE}", 4),
    "ace-no-scopa": rules_for(f"scientifico,{_ACE_NO_SCOPA}", 4),
    "napola": rules_for("scientifico,napola=true", 4),
    "ace-napola": rules_for(f"scientifico,{_ACE_NO_SCOPA},napola=true", 4),
    "fifteen": rules_for("scientifico,capture=fifteen,priority=none", 4),
    "no-teams": rules_for("scientifico,teams=false", 4),
}

# Games that differ in none of these, nor in their sides, hands or extras, are played alike.
_OPTIONS_OF_PLAY = ("capture", "max_take", "must_capture", "ace_takes_all", "lowest_wins")
# One more point for one more card, which the judge plays for as it does for the settebello.
_PLAIN_EXTRAS = frozenset(["rebello"])
_SCOPONE_HANDS = (9, 10)


@lru_cache(maxsize=64)
def is_tested(rules: Rules) -> bool:
    return any(_way_of_play(rules) == _way_of_play(tested) for tested in TESTED_GAMES.values())


def _way_of_play(rules: Rules) -> tuple[Setting, ...]:
    hands = "scopone" if rules.hand_size in _SCOPONE_HANDS else rules.hand_size
    options = map(rules.setting, _OPTIONS_OF_PLAY)
    return (rules.players, rules.sides, hands, *options, *sorted(rules.extras - _PLAIN_EXTRAS))
