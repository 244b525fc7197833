"""Rules as text in the published schema."""

import jsonschema
import pytest

from scopa_logs.notation.events import json_schema
from scopa_logs.notation.rules_text import rules_for
from tests.games import NAMES, RULE_SETS


def fits(rules, players=2):
    header = {"type": "game", "players": list(NAMES[:players]), "rules": rules}
    return jsonschema.Draft202012Validator(json_schema()).is_valid(header)


@pytest.mark.parametrize(
    ("rules", "players"),
    [*RULE_SETS, ("classic,rounds=1", 2), ("family, target = 16", 2), ("rounds=null;boxed", 2)],
)
def test_the_schema_takes_rules_as_they_are_typed_and_printed(rules, players):
    assert fits(rules, players)
    assert fits(rules_for(rules, players).label, players)


@pytest.mark.parametrize(
    "rules", ["clasic", "classic,round=1", "classic,tie=never", "classic,target=", "classicfamily"]
)
def test_the_schema_refuses_unknown_rules(rules):
    assert not fits(rules)
