import pytest

from scopa_logs.game.options import OPTIONS
from scopa_logs.game.rules import PRESETS, preset_rules
from scopa_logs.reports.words.rules import rules_in_words
from scopa_logs.support.language import speaking


@pytest.mark.parametrize(
    ("preset", "settings", "words"),
    [
        ("classic", {}, "Scopa to 11"),
        ("escoba", {}, "Escoba to 21"),
        ("scientifico", {"rounds": 4}, "Scopone scientifico over 4 rounds"),
        (
            "family",
            {"target": 16, "rebello": True, "napola": True, "last_scopa": False},
            "Family Scopa to 16, with the napola and the rebello, no scopa on the last play",
        ),
        ("classic", {"win_by": 2}, "Scopa to 11, won by 2 clear points"),
        # Without `ace_takes_all` there is no sweep to speak of.
        ("classic", {"ace_scopa": False}, "Scopa to 11"),
    ],
)
def test_rules_are_said_as_a_player_would(preset, settings, words):
    assert rules_in_words(preset_rules(preset, 4).changed(settings)) == words


def test_rules_are_said_in_italian():
    with speaking("it"):
        words = rules_in_words(preset_rules("classic", 2).changed({"napola": True}))
    assert words == "Scopa a 11 punti, con la napola"


@pytest.mark.parametrize("language", ["en", "it"])
def test_every_setting_of_every_option_has_words_of_its_own(language):
    for preset in PRESETS:
        for name, option in OPTIONS.items():
            rules = preset_rules(preset, 4).changed({option.needs: True} if option.needs else {})
            settings = {*option.choices[:6], rules.setting(name)}
            with speaking(language):
                said = {rules_in_words(rules.changed({name: setting})) for setting in settings}
            assert len(said) == len(settings), (preset, name)
