"""`scopa.toml`: a club's defaults for some options, written once in the working folder."""

from collections.abc import Callable, Mapping
from pathlib import Path

from scopa_logs.support.errors import ScopaError
from scopa_logs.support.language import LANGUAGES, Language, switch_to
from scopa_logs.support.messages import or_list, suggestion, tr
from scopa_logs.support.text import quoted

SETTINGS_FILE = Path("scopa.toml")
_LONGEST_FILE = 1 << 16


def read_settings(may_set_language: bool) -> dict[str, str]:
    """By the name of each option's parameter, for typer's `default_map`. Empty without the file.

    Its `lang` is not among them, but takes effect at once, so that its errors are in that language.
    """
    if not SETTINGS_FILE.is_file():
        return {}
    try:
        written = _parsed()
        language = _language(written.pop("lang")) if "lang" in written else None
        if language and may_set_language:
            switch_to(language)
        return {key.replace("-", "_"): _checked(key, value) for key, value in written.items()}
    except ScopaError as error:
        raise ScopaError(f"{SETTINGS_FILE}: {error}") from None


def _parsed() -> dict[str, object]:
    # Imported here, since most folders have no such file.
    import tomllib

    from scopa_logs.notation.input.encoding import detect_encoding

    with SETTINGS_FILE.open("rb") as file:
        data = file.read(_LONGEST_FILE + 1)
    if len(data) > _LONGEST_FILE:
        raise ScopaError(tr("it is over {limit:,} bytes long", limit=_LONGEST_FILE))
    try:
        return tomllib.loads(data.decode(detect_encoding(data)))
    except (ValueError, RecursionError) as error:
        raise ScopaError(
            tr(
                "{cause}. Write each setting on a line of its own, with straight quotes: {example}",
                cause=error,
                example='points = "2,1,0"',
            )
        ) from None


def _language(written: object) -> Language:
    if written not in LANGUAGES:
        choices = or_list(LANGUAGES)
        raise ScopaError(
            tr("lang is {choices}, not {given}", choices=choices, given=quoted(written))
        )
    return written


def _checked(key: str, value: object) -> str:
    """As it would be typed after its flag. A list is its items with commas between them."""
    from scopa_logs.notation.rules_text import parse_spec
    from scopa_logs.stats.league_rules import league_rules

    checks: Mapping[str, Callable[[str], object]] = {
        "rules": parse_spec,
        "points": lambda text: league_rules(points=text),
        "tie-break": lambda text: league_rules(tie_break=text),
        "title": str,
    }
    if key not in checks:
        advice = suggestion(key, [*checks, "lang"])
        raise ScopaError(tr("unknown key {key}; {advice}", key=quoted(key), advice=advice))
    if isinstance(value, dict | bool):
        raise ScopaError(tr("write the value of {key} as text, in quotes", key=key))
    text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
    checks[key](text)
    return text
