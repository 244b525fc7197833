"""The messages of the source, as Babel finds them. `make messages` brings the catalogues in step.

A new message gets an empty translation, and one that is gone loses its own.
"""

import ast

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from scopa_logs.support.language import ENGLISH, LANGUAGES
from tests.games import ROOT

PACKAGE = ROOT / "scopa_logs"
TRANSLATED = [language for language in LANGUAGES if language != ENGLISH]
# By a function's name, which of its arguments are messages. "c" marks the meaning.
_KEYWORDS = {
    **dict.fromkeys(("tr", "tr_kept", "tr_noop", "_", "gettext"), (1,)),
    **dict.fromkeys(("tr_plural", "tr_kept_plural", "ngettext"), (1, 2)),
    **dict.fromkeys(("tr_as", "pgettext"), ((1, "c"), 2)),
}
_OPTIONS = {"**.html": {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"}}


def calls_in_python(file, keywords, comment_tags, options):
    """An extractor for Babel, whose own loses a message that fills another's placeholder."""
    calls = [node for node in ast.walk(ast.parse(file.read())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in keywords:
            literals = [one.value if isinstance(one, ast.Constant) else None for one in call.args]
            yield call.lineno, call.func.id, tuple(literals), []


def source_messages(folder=PACKAGE):
    found = Catalog()
    methods = [("**.py", calls_in_python), ("**.html", "jinja2.ext:babel_extract")]
    for file, _, message, _, meaning in extract_from_dir(folder, methods, _OPTIONS, _KEYWORDS):
        # Without line numbers, which would change with every edit.
        found.add(message, locations=[(file, None)], context=meaning)
    return found


def path_of(language):
    return PACKAGE / "locale" / f"{language}.po"


def translations(language):
    with path_of(language).open("rb") as file:
        return read_po(file, abort_invalid=True)


def update(language):
    catalogue = translations(language)
    catalogue.update(source_messages(), no_fuzzy_matching=True, update_creation_date=False)
    with path_of(language).open("wb") as file:
        write_po(file, catalogue, width=100, sort_by_file=True, ignore_obsolete=True)
    lacking = [message for message in catalogue if message.id and not is_translated(message)]
    print(f"{path_of(language).name}: {len(lacking)} of {len(catalogue)} lack a translation")


def is_translated(message):
    forms = message.string if message.pluralizable else [message.string]
    return all(forms) and not message.fuzzy


if __name__ == "__main__":
    for language in TRANSLATED:
        update(language)
