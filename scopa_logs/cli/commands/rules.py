import textwrap
from typing import Annotated

from typer import Argument, Option


def _paragraph(label: str, words: str, indent: int) -> None:
    opening = label.ljust(indent)
    print(textwrap.fill(words, 80, initial_indent=opening, subsequent_indent=" " * indent))


def rules(
    preset: Annotated[str | None, Argument(help="A preset, with any overrides.")] = None,
    player_count: Annotated[int | None, Option(metavar="N", help="For 2, 3 or 4 players.")] = None,
) -> None:
    """List the presets, or show every option of one.

    Example: scopa-logs rules family,target=16
    """
    from scopa_logs.game import rules as known
    from scopa_logs.game.rules_spec import fewest_players, rules_for

    if preset is None:
        for name, meaning in known.PRESETS.items():
            settled = rules_for(name, fewest_players(name))
            changed = known.format_spec(settled.differences("classic")).replace(",", ", ")
            _paragraph(name, meaning, 13)
            if changed:
                _paragraph("", changed, 13)
        print("\n`scopa-logs rules PRESET` explains each option.")
        return
    settled = rules_for(preset, player_count or fewest_players(preset))
    print(f"{settled.label}, for {settled.players} players. * differs from classic.\n")
    for key, option in known.OPTIONS.items():
        mark = "*" if key in settled.differences("classic") else " "
        named = isinstance(option.choices[0], str)
        choices = f": {', '.join(map(str, option.choices))}" if named else ""
        _paragraph(
            f"{mark} {key}={known.format_setting(getattr(settled, key))}",
            option.meaning + choices,
            25,
        )
