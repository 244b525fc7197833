"""What `load` does with a record, as the table in docs/archive.md has it."""

import pytest

from scopa_logs.jobs.load.decide import (
    Add,
    Extend,
    Incoming,
    Keep,
    LostGames,
    Match,
    Policy,
    RefusalReason,
    Refuse,
    Replace,
    decide,
    decide_lost,
)
from scopa_logs.replay.identity import Difference

PLAIN = Incoming()
MERGED = Incoming(has_merged_players=True)
IN_DOUBT = Incoming(file_in_doubt=True)

SAME = Match(says_the_same=True)
LONGER = Match(new_goes_further=True)
REWORDED = Match()
OTHER = Match(difference=Difference.PLAYS)
LONGER_JUST_MET = Match(new_goes_further=True, met_in_this_load=True)
REWORDED_JUST_MET = Match(met_in_this_load=True)
OTHER_JUST_MET = Match(difference=Difference.DATE, met_in_this_load=True)

ID_IS_TAKEN = Refuse(RefusalReason.ID_IS_TAKEN)

# The new record, the stored game, the decision by default or with --append, and with --replace.
TABLE = [
    (PLAIN, None, Add(), Add()),
    (PLAIN, SAME, Keep(differs=False), Keep(differs=False)),
    (PLAIN, LONGER, Extend(), Extend()),
    (PLAIN, REWORDED, Keep(differs=True), Extend()),
    (PLAIN, OTHER, ID_IS_TAKEN, Replace()),
    (PLAIN, LONGER_JUST_MET, Extend(), Extend()),
    (PLAIN, REWORDED_JUST_MET, Keep(differs=True), Keep(differs=True)),
    (PLAIN, OTHER_JUST_MET, ID_IS_TAKEN, ID_IS_TAKEN),
    (IN_DOUBT, None, Refuse(RefusalReason.FILE_IN_DOUBT), Refuse(RefusalReason.FILE_IN_DOUBT)),
    (IN_DOUBT, SAME, Keep(differs=False), Keep(differs=False)),
    (IN_DOUBT, LONGER, Extend(), Extend()),
    (MERGED, None, Refuse(RefusalReason.MERGED_PLAYERS), Refuse(RefusalReason.MERGED_PLAYERS)),
    (MERGED, SAME, Refuse(RefusalReason.MERGED_PLAYERS), Refuse(RefusalReason.MERGED_PLAYERS)),
]


@pytest.mark.parametrize(("new", "stored", "usual", "with_replace"), TABLE)
def test_decide(new, stored, usual, with_replace):
    assert decide(new, stored, Policy.UNSTATED) == usual
    assert decide(new, stored, Policy.APPEND) == usual
    assert decide(new, stored, Policy.REPLACE) == with_replace


@pytest.mark.parametrize(
    ("gained", "broken", "usual", "with_replace"),
    [
        (False, False, LostGames.MENTION, LostGames.DROP),
        (True, False, LostGames.ASK, LostGames.DROP),
        (False, True, LostGames.IGNORE, LostGames.IGNORE),
        (True, True, LostGames.ASK, LostGames.ASK),
    ],
)
def test_decide_lost(gained, broken, usual, with_replace):
    assert decide_lost(Policy.UNSTATED, gained, broken) == usual
    assert decide_lost(Policy.REPLACE, gained, broken) == with_replace
    assert decide_lost(Policy.APPEND, gained, broken) == LostGames.RELEASE
