from typing import Annotated

from typer import Argument, Option

from scopa_logs.cli.printing import print_paragraph
from scopa_logs.game.options import OPTIONS
from scopa_logs.game.rules import PRESETS, Rules, format_setting, format_spec
from scopa_logs.notation.rules_text import fewest_players, rules_for
from scopa_logs.support.messages import tr


def rules(
    preset: Annotated[str | None, Argument(help="A preset, with any overrides.")] = None,
    player_count: Annotated[int | None, Option(metavar="N", help="For so many players.")] = None,
) -> None:
    """List the presets, or show every option of one.

    Example: scopa-logs rules family,target=16
    """
    if preset is None:
        _list_presets()
    else:
        _show_options(rules_for(preset, player_count or fewest_players(preset)))


def _list_presets() -> None:
    for name, meaning in PRESETS.items():
        print_paragraph(name, tr(meaning), indent=13)
        if differences := rules_for(name, fewest_players(name)).differences("classic"):
            print_paragraph("", format_spec(differences).replace(",", ", "), indent=13)
    print()
    print(tr("`scopa-logs rules PRESET` explains each option."))


def _show_options(settled: Rules) -> None:
    print(
        tr(
            "{rules}, for {count} players. * differs from classic.",
            rules=settled.label,
            count=settled.players,
        )
    )
    print()
    differences = settled.differences("classic")
    for key, option in OPTIONS.items():
        mark = "*" if key in differences else " "
        meaning = tr(option.meaning)
        # Only choices that are words are listed. Numbers and switches go without saying.
        if isinstance(option.choices[0], str):
            meaning = f"{meaning}: {', '.join(map(str, option.choices))}"
        print_paragraph(f"{mark} {key}={format_setting(settled.setting(key))}", meaning, indent=29)
