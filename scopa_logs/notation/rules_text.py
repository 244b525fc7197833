"""From rules as users write them to `Rules`.

They come as settings, such as `classic,napola=true`, or in the words that `rules_words.py` knows.

>>> rules_for("boxed, napola=true", players=3).target
8
>>> rules_for({"preset": "family", "target": 16}, players=2).label
'family,target=16'
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from scopa_logs.game.options import OPTIONS, Setting
from scopa_logs.game.rules import (
    MOST_PLAYERS,
    PRESETS,
    PRESETS_FOR_FOUR,
    Rules,
    RulesSpec,
    format_setting,
    format_spec,
    no_whole_deals,
    preset_rules,
)
from scopa_logs.notation.rules_words import RulesError, read_words
from scopa_logs.support.messages import or_list, suggestion, tr
from scopa_logs.support.text import quoted, unaccented

YES = ("yes", "si", "vero", "verdadero")
NO = ("no", "falso")


def rules_for(spec: RulesSpec, players: int) -> Rules:
    """The rules that `spec` names, for this many players. Raises RulesError."""
    if isinstance(spec, str):
        return _rules_for_text(spec, players)
    preset, overrides = parse_spec(spec)
    return _build(preset, tuple(overrides.items()), players)


# Nearly all the games of a file have the same rules, so this and `_build` are cached.
@lru_cache(maxsize=256)
def _rules_for_text(text: str, players: int) -> Rules:
    preset, overrides = parse_spec(text)
    return _build(preset, tuple(overrides.items()), players)


@lru_cache(maxsize=1024)
def _build(preset: str, overrides: tuple[tuple[str, Setting], ...], players: int) -> Rules:
    if not 2 <= players <= MOST_PLAYERS:
        raise RulesError(tr("Scopa is for 2 to 6 players, not {count}", count=players))
    if preset in PRESETS_FOR_FOUR and players != 4:
        raise RulesError(
            tr("{preset} is for four players, not {count}", preset=preset, count=players)
        )
    rules = preset_rules(preset, players).changed(dict(overrides))
    if rules.team_size > 2 and not (rules.teams and players == 6):
        raise RulesError(tr("team_size=3 is for six players in teams"))
    if rules.teams and players not in (4, 6):
        raise RulesError(tr("teams need four or six players, not {count}", count=players))
    if rules.low_redeal and rules.table_size < 2:
        raise RulesError(tr("low_redeal needs an opening table of two cards or more"))
    if rules.lowest_wins and rules.tie == "count-order":
        raise RulesError(tr("tie=count-order is a race to the target, which lowest_wins is not"))
    # Five cannot share the usual hands out, but may keep their scores.
    has_own_deal = dict(overrides).keys() & {"hand_size", "table_size"}
    if not rules.can_be_dealt and (has_own_deal or players != 5):
        raise RulesError(no_whole_deals(rules))
    return rules


def rules_for_play(spec: RulesSpec, players: int | None) -> Rules:
    """As `rules_for`, where cards are to be dealt. By default as few play as can."""
    rules = rules_for(spec, players or fewest_players(spec))
    if not rules.can_be_dealt:
        deal = "hand_size=4,table_size=0"
        raise RulesError(
            tr("{fault}: add {deal} to the rules", fault=no_whole_deals(rules), deal=deal)
        )
    return rules


def with_team_size(text: str, players: int, size: int | None) -> str:
    """The rules, for names that are written as teams of this size. Raises RulesError.

    >>> with_team_size("family", players=6, size=3)
    'family,teams=true,team_size=3'
    """
    if size is None:
        return text
    rules, stated = rules_for(text, players), stated_settings(text)
    wanted: dict[str, Setting] = {"teams": True, "team_size": size}
    lacking = {key: setting for key, setting in wanted.items() if rules.setting(key) != setting}
    if against := {key: stated[key] for key in lacking if key in stated}:
        message = tr(
            "the names are written as teams of {size}, but the rules have {options}",
            size=size,
            options=format_spec(against),
        )
        raise RulesError(message)
    return f"{text},{format_spec(lacking)}" if lacking else text


def fewest_players(spec: RulesSpec) -> int:
    """The fewest players who can play by these rules."""
    preset, overrides = parse_spec(spec)
    if overrides.get("team_size") == 3:
        return 6
    return 4 if preset in PRESETS_FOR_FOUR or overrides.get("teams") else 2


def parse_spec(spec: RulesSpec) -> tuple[str, dict[str, Setting]]:
    """The preset and its overrides. Each is checked by itself, and not yet against the others."""
    settings = stated_settings(spec)
    preset = str(settings.pop("preset", "classic"))
    return preset, settings


def stated_settings(spec: RulesSpec) -> dict[str, Setting]:
    """The options that `spec` sets, and `preset` if it names one."""
    pairs: Iterable[tuple[str, object]]
    if isinstance(spec, str):
        worded = read_words(spec)
        pairs, usual = [*worded.stated, *_split(worded.rest)], worded.usual
    else:
        pairs, usual = spec.items(), {}
    settings: dict[str, Setting] = {}
    for written_key, written in pairs:
        key = re.sub(r"[\s-]+", "_", written_key.strip().lower())
        setting = read_preset(written) if key == "preset" else _read_setting(key, written)
        if key in settings:
            raise RulesError(tr("{option} is given twice", option=key))
        settings[key] = setting
    return usual | settings


def _split(text: str) -> list[tuple[str, str]]:
    """The options and their settings. A bare word is a preset.

    >>> _split("family, target = 16")
    [('preset', 'family'), ('target', '16')]
    """
    without_spaces_at_equals = "=".join(part.strip() for part in text.split("="))
    pairs = []
    for part in re.findall(r"[^,;\s]+", without_spaces_at_equals):
        key, equals, setting = part.partition("=")
        pairs.append((key, setting) if equals else ("preset", part))
    return pairs


def read_preset(written: object) -> str:
    """The name of a preset, in any letter case."""
    name = str(written).strip().lower()
    if name in OPTIONS:
        option = OPTIONS[name]
        # The first usual value of a number changes nothing, so the second is a better example.
        example = format_setting(option.usual[1] if option.usual else option.choices[0])
        raise RulesError(
            tr(
                "the option {option} needs its setting, as in {option}={example}",
                option=name,
                example=example,
            )
        )
    if name not in PRESETS:
        raise RulesError(
            tr(
                "unknown preset {name}; {suggestion}",
                name=quoted(written),
                suggestion=suggestion(name, PRESETS),
            )
        )
    return name


def _read_setting(key: str, written: object) -> Setting:
    if key not in OPTIONS:
        raise RulesError(
            tr(
                "unknown option {name}; {suggestion}",
                name=quoted(key),
                suggestion=suggestion(key, OPTIONS),
            )
        )
    choices = OPTIONS[key].choices
    if isinstance(choices, range):
        return _read_number(key, written, choices)
    return _read_choice(key, written, choices)


def _read_number(key: str, written: object, allowed: range) -> int | None:
    text = format_setting(written).strip()
    if OPTIONS[key].may_be_null and text in ("null", "none"):
        return None
    number = re.fullmatch(r"(?P<digits>[0-9]{1,6})(\.0)?", text)
    if number and int(number["digits"]) in allowed:
        return int(number["digits"])
    raise RulesError(
        tr(
            "{option} must be a whole number from {lowest} to {highest}, not {written}",
            option=key,
            lowest=min(allowed),
            highest=max(allowed),
            written=quoted(format_setting(written)),
        )
    )


def _read_choice(key: str, written: object, choices: tuple[Setting, ...]) -> Setting:
    text = format_setting(written).strip().replace("_", "-")
    text = (dict.fromkeys(YES, "true") | dict.fromkeys(NO, "false")).get(unaccented(text), text)
    for choice in choices:
        if text == format_setting(choice):
            return choice
    raise RulesError(
        tr(
            "{option} must be {choices}, not {written}",
            option=key,
            choices=or_list([format_setting(choice) for choice in choices]),
            written=quoted(format_setting(written)),
        )
    )
