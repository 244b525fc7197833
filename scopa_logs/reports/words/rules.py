"""A table's rules as its players would say them. `Rules.label` is the form for `--rules`.

>>> from scopa_logs.game.rules import preset_rules
>>> rules_in_words(preset_rules("classic", players=2).changed({"napola": True}))
'Scopa to 11, with the napola'
"""

from scopa_logs.game.awards import EXTRAS
from scopa_logs.game.options import OPTIONS, Setting
from scopa_logs.game.rules import Rules
from scopa_logs.support.messages import and_list, tr, tr_noop, tr_plural

# By preset.
_GAMES = {
    "classic": tr_noop("Scopa"),
    "family": tr_noop("Family Scopa"),
    "boxed": tr_noop("Boxed-set Scopa"),
    "scopone": tr_noop("Scopone"),
    "scientifico": tr_noop("Scopone scientifico"),
    "escoba": tr_noop("Escoba"),
    "chkobba": tr_noop("Chkobba"),
    "bga": tr_noop("Board Game Arena's Scopa"),
}
# By option and setting. A setting that every preset has is never a difference, and needs none.
_CLAUSES: dict[str, dict[Setting, str]] = {
    "tie": {
        "draw": tr_noop("a level finish is a draw"),
        "count-order": tr_noop("a tie goes to the first to reach the target in the count"),
    },
    "lowest_wins": {True: tr_noop("the lowest total wins")},
    "all_coins_wins": {True: tr_noop("all ten coins win the game")},
    "teams": {True: tr_noop("in pairs"), False: tr_noop("without partners")},
    "team_size": {3: tr_noop("three against three")},
    "rotation": {
        "next": tr_noop("the deal passes on"),
        "previous": tr_noop("the deal passes backwards"),
        "any": tr_noop("anyone may deal"),
    },
    "kings_redeal": {
        True: tr_noop("three kings on the table call for a new deal"),
        False: tr_noop("no new deal for three kings on the table"),
    },
    "low_redeal": {True: tr_noop("a table of 10 or less calls for a new deal")},
    "capture": {
        "sum": tr_noop("captures add up to the card"),
        "fifteen": tr_noop("captures make 15"),
    },
    "priority": {
        "single": tr_noop("a single card must be taken before a sum"),
        "fewest": tr_noop("the fewest cards must be taken"),
        "none": tr_noop("any capture may be chosen"),
    },
    "must_capture": {False: tr_noop("capturing is optional")},
    "last_scopa": {
        True: tr_noop("the last play can be a scopa"),
        False: tr_noop("no scopa on the last play"),
    },
    "ace_takes_all": {True: tr_noop("an ace takes all")},
    "ace_past_ace": {True: tr_noop("another ace on the table does not stop it")},
    "ace_scopa": {False: tr_noop("an ace's sweep is no scopa")},
    "ace_takes_itself": {True: tr_noop("an ace on an empty table takes itself")},
    "opening_fifteen": {
        True: tr_noop("an opening table of 15 or 30 is a scopa"),
        False: tr_noop("an opening table of 15 or 30 stays"),
    },
    "opening_fifteen_to": {"leader": tr_noop("the first to play takes an opening 15 or 30")},
    "leftovers": {"dealer": tr_noop("the dealer gets the last cards")},
    "primiera": {
        "all-suits": tr_noop("the primiera needs all four suits"),
        "most-suits": tr_noop("the primiera goes first by the number of suits"),
        "sum": tr_noop("the primiera may lack a suit"),
        "sevens": tr_noop("the primiera goes to the most sevens"),
        "sevens-sixes": tr_noop("the primiera goes by sevens and then sixes"),
        "setenta": tr_noop("the primiera goes by sevens, sixes, aces and fives"),
    },
}


def rules_in_words(rules: Rules) -> str:
    """The game and its length, its extra points, and whatever else differs from its preset."""
    clauses = [_game_and_length(rules)]
    if extras := [tr(award.in_sentence) for name, award in EXTRAS.items() if name in rules.extras]:
        clauses.append(tr("with {extra_points}", extra_points=and_list(extras)))
    for option, setting in rules.differences(rules.preset).items():
        is_said_above = option in ("target", "rounds") or option in EXTRAS
        is_said_by_size = option == "teams" and rules.teams and rules.team_size > 2
        if not (is_said_above or is_said_by_size) and _has_effect(rules, option):
            clauses.append(_clause(option, setting))
    return ", ".join(clauses)


def _game_and_length(rules: Rules) -> str:
    game = tr(_GAMES[rules.preset])
    if rules.rounds is None:
        return tr_plural("{game} to {count}", "{game} to {count}", rules.target, game=game)
    return tr_plural(
        "{game} over {count} round", "{game} over {count} rounds", rules.rounds, game=game
    )


def _has_effect(rules: Rules, option: str) -> bool:
    switch = OPTIONS[option].needs
    return switch is None or bool(rules.setting(switch))


def _clause(option: str, setting: Setting) -> str:
    match option, setting:
        case "win_by", int(count):
            return tr_plural("won by {count} clear point", "won by {count} clear points", count)
        case "hand_size", int(count):
            return tr_plural("hands of {count} card", "hands of {count} cards", count)
        case "table_size", 0:
            return tr("no cards dealt to the table")
        case "table_size", int(count):
            return tr_plural(
                "{count} card dealt to the table", "{count} cards dealt to the table", count
            )
        case "max_take", int(count):
            return tr_plural(
                "captures of at most {count} card", "captures of at most {count} cards", count
            )
    return tr(_CLAUSES[option][setting])
