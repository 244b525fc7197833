import pytest

from scopa_logs.notation.rules_text import rules_for
from scopa_logs.notation.rules_words import RulesError


@pytest.mark.parametrize(
    ("words", "label"),
    [
        ("Scopa", "classic"),
        ("Scopa classica", "classic"),
        ("SCOPONE  SCIENTIFICO", "scientifico"),
        ("Scopone classico", "scopone"),
        ("Scopone, napola=sì", "scopone,napola=true"),
        ("escoba, rebello = Sí", "escoba,rebello=true"),
        ("Escoba de 15", "escoba"),
        ("Scopa d’assi", "classic,ace_takes_all=true"),
        ("Asso pigliatutto, ace_scopa=falso", "classic,ace_takes_all=true,ace_scopa=false"),
        ("Scopa di quindici", "classic,capture=fifteen,priority=none"),
        ("scopa del 15, priority=fewest", "classic,capture=fifteen,priority=fewest"),
        ("Scopa a 11", "classic"),
        ("scopa a 16", "classic,target=16"),
        ("Scopa a 15 punti", "classic,target=15"),
        ("family to 15", "family,target=15"),
        ("Scopone (21 punti)", "scopone,target=21"),
        ("Scopone scientifico a 21 punti con napola", "scientifico,target=21,napola=true"),
        ("scopa con la napola e il re bello", "classic,napola=true,rebello=true"),
        ("scopa con rebello e senza napola", "classic,rebello=true"),
        ("senza napola né rebello", "classic"),
        ("napola: sì", "classic,napola=true"),
        ("last_scopa = no napola = yes", "classic,napola=true"),
    ],
)
def test_rules_in_words(words, label):
    assert rules_for(words, 4).label == label


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("Scopa a 15", "may be a game to 15 points"),
        ("scopa a quindici con napola", "may be a game to 15 points"),
        ("Scopa bugiarda", 'unknown preset "bugiarda"'),
        ("Scopone con primiera", 'unknown preset "con"'),
        ("scopa a 11, target=16", "given twice"),
        ("con napola, senza napola", "given twice"),
        ("scopa classica, scopone", "given twice"),
        ("scopa a 0", "whole number"),
        ("napola=forse", "must be true or false"),
    ],
)
def test_doubtful_words_are_refused(words, cause):
    with pytest.raises(RulesError, match=cause):
        rules_for(words, 4)
