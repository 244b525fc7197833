"""Every message has a translation, which keeps what must not change. See docs/languages.md."""

import re
from string import Formatter

import pytest
from babel.messages.catalog import Catalog

from tests.catalogue import TRANSLATED, is_translated, source_messages, translations

# A template's placeholder, or its escaped per cent sign.
IN_A_TEMPLATE = re.compile(r"%\(\w+\)s|%%")
# What the reader is to type, and the markup of a page.
VERBATIM = re.compile(r"--[a-z][a-z-]*|`[^`]*`|<code>.*?</code>|</?\w+>")


def placeholders(text):
    fields = Formatter().parse(text)
    in_braces = {(name, spec, conversion) for _, name, spec, conversion in fields if name}
    return in_braces | set(IN_A_TEMPLATE.findall(text))


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def faults(source, catalogue):
    """Pairs of a message and what is wrong with its entry."""
    entries = {(entry.context, *forms(entry.id)): entry for entry in catalogue if entry.id}
    for message in source:
        if not message.id:
            continue
        entry = entries.pop((message.context, *forms(message.id)), None)
        if entry is None or not is_translated(entry):
            yield message.id, "has no translation"
            continue
        for english, translated in zip(forms(entry.id), forms(entry.string), strict=True):
            for fault in faults_of_translation(english, translated, forms(entry.id)):
                yield english, fault
    for entry in entries.values():
        yield entry.id, "is no longer in the source"


def faults_of_translation(english, translated, english_forms):
    # A singular may use what only the English plural has, such as the count.
    offered = set().union(*map(placeholders, english_forms))
    if not placeholders(english) <= placeholders(translated) <= offered:
        yield "has other placeholders"
    if set(VERBATIM.findall(english)) != set(VERBATIM.findall(translated)):
        yield "changes a flag, a command or a tag"
    if english.endswith(" ") != translated.endswith(" "):
        yield "changes the space after a prompt"


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_message_has_a_faithful_translation(language):
    found = list(faults(source_messages(), translations(language)))
    assert found == [], f"run `make messages`, and then edit locale/{language}.po"


def catalogue_of(message, translation=None, **details):
    catalogue = Catalog(locale="it")
    catalogue.add(message, translation, **details)
    return catalogue


GAMES = ("{count:,} game", "{count:,} games")


@pytest.mark.parametrize(
    ("message", "translation", "fault"),
    [
        ("table", "", "has no translation"),
        (GAMES, ("{count:,} partita", ""), "has no translation"),
        (GAMES, ("{count:,} partita", "{count} partite"), "has other placeholders"),
        ("{player} won", "vince {giocatore}", "has other placeholders"),
        ("{player} won", "vittoria", "has other placeholders"),
        ("Round %(round)s", "Smazzata %(smazzata)s", "has other placeholders"),
        ("95%% intervals", "intervalli al 95%", "has other placeholders"),
        ("use --replace", "usa --sostituisci", "changes a flag, a command or a tag"),
        ("run `load`", "esegui `carica`", "changes a flag, a command or a tag"),
        ("<b>won</b>", "<b>vinte", "changes a flag, a command or a tag"),
        ("Your move: ", "La tua mossa:", "changes the space after a prompt"),
    ],
)
def test_a_bad_translation_is_found(message, translation, fault):
    found = faults(catalogue_of(message), catalogue_of(message, translation))
    assert [what for _, what in found] == [fault]


def test_a_fuzzy_translation_is_none():
    found = faults(catalogue_of("table"), catalogue_of("table", "tavolo", flags=["fuzzy"]))
    assert list(found) == [("table", "has no translation")]


def test_a_reworded_message_needs_a_new_entry():
    found = faults(catalogue_of("the table"), catalogue_of("table", "tavolo"))
    assert list(found) == [
        ("the table", "has no translation"),
        ("table", "is no longer in the source"),
    ]


def test_a_message_that_fills_another_is_found_too(tmp_path):
    (tmp_path / "words.py").write_text(
        'tr_plural("{count} of {kind}", "{count} of {kind}s", 2, kind=join([tr("coin")]))\n'
        "label = f\"{tr_as('event', 'deal')}:\"\n"
    )
    found = {(message.context, message.id) for message in source_messages(tmp_path) if message.id}
    assert found == {
        (None, ("{count} of {kind}", "{count} of {kind}s")),
        (None, "coin"),
        ("event", "deal"),
    }
