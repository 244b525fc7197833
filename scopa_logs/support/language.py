"""The language in which users are addressed, and its catalogue of translations.

It is English until a front door says otherwise. Whatever is stored or goes to a program is worded
inside `in_english()`.

>>> with speaking("it"):
...     catalogue().gettext("yes")
'sì'
"""

import ctypes
import gettext
import io
import locale
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache
from importlib import resources
from typing import Literal, get_args

Language = Literal["en", "it"]
LANGUAGES: tuple[Language, ...] = get_args(Language)
ENGLISH: Language = "en"

# In gettext's order. The first that is set decides.
LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")

_current: ContextVar[Language] = ContextVar("language", default=ENGLISH)


def current_language() -> Language:
    return _current.get()


def switch_to(language: Language) -> None:
    """Until the end of the enclosing `speaking` block."""
    _current.set(language)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    before = _current.set(language)
    try:
        yield
    finally:
        _current.reset(before)


def in_english() -> AbstractContextManager[None]:
    return speaking(ENGLISH)


def system_language() -> Language:
    """The first of the user's languages that there is a catalogue for, or else English."""
    for name in _system_locales():
        for language in LANGUAGES:
            # A name is like `it`, `it_CH` or `it_IT.UTF-8`.
            if name.split(".")[0].split("_")[0] == language:
                return language
    return ENGLISH


def _system_locales() -> list[str]:
    # That is how a script asks for untranslated output, and it overrules even LANGUAGE.
    if os.environ.get("LC_ALL") in ("C", "POSIX"):
        return []
    for variable in LOCALE_VARIABLES:
        if names := os.environ.get(variable):
            return names.split(":")
    if sys.platform == "win32":
        # Windows sets none of the variables.
        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return []


def catalogue() -> gettext.NullTranslations:
    return _catalogue_of(current_language())


@cache
def _catalogue_of(language: Language) -> gettext.NullTranslations:
    """Compiled from its `.po` file when first needed, so no built copy can go stale."""
    if language == ENGLISH:
        return gettext.NullTranslations()
    # Imported here, since English has no need of Babel.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with resources.files("scopa_logs").joinpath("locale", f"{language}.po").open("rb") as file:
        write_mo(compiled, read_po(file))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
