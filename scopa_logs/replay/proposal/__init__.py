"""The flags that would read a file whose columns or keys are not understood.

They are only ever proposed, and only once the referee has accepted what they read.
"""

import json
from collections.abc import Sequence

from scopa_logs.notation.formats import sample_of
from scopa_logs.notation.input.file import InputFile
from scopa_logs.notation.problems import Unreadable
from scopa_logs.replay.proposal.paths import Table, columns_of, tables_in
from scopa_logs.replay.proposal.plays import for_plays
from scopa_logs.replay.proposal.results import for_results
from scopa_logs.replay.proposal.trial import Proposal, Trials
from scopa_logs.support.messages import short_list, tr
from scopa_logs.support.shell import command_line

_PATHS_SHOWN = 12
_VALUE_WIDTH = 24


def hint_for(file: InputFile, usual_hint: str | None) -> str | None:
    """A sentence and then a line of flags, or else the usual hint with what the file has."""
    try:
        sample = sample_of(file)
    except (Unreadable, OSError):
        return usual_hint
    tables = list(tables_in(sample.values).values())
    trials = Trials(sample, file.options)
    proposal = for_plays(tables, trials) or for_results(tables, trials)
    if proposal and proposal.flags():
        return _offer(proposal)
    paths = _paths_with_values(tables)
    return tr("{hint}; it has {paths}", hint=usual_hint, paths=paths) if paths else usual_hint


def _offer(proposal: Proposal) -> str:
    sentences = [tr("the referee accepts what the flags below read; check them first.")]
    if any(proposal.constants.values()):
        sentences.append(tr("It names no players, so put their names in place of A and B."))
    if proposal.card_numbers:
        sentences.append(tr("The order of the suits cannot be told: correct DCBS if need be."))
    words = [word for flag in proposal.flags() for word in (f"--{flag.name}", flag.value)]
    return f"{' '.join(sentences)}\n{command_line(words)}"


def _paths_with_values(tables: Sequence[Table]) -> str:
    """Those of the longest list, which is likeliest to be the rows."""
    shown = []
    for path, column in columns_of(max(tables, key=len, default=[])).items():
        value = next((one for one in column if one not in (None, [])), column[0])
        text = json.dumps(value, ensure_ascii=False)
        shown.append(
            f"{path} ({text[:_VALUE_WIDTH]}…)" if text[_VALUE_WIDTH:] else f"{path} ({text})"
        )
    return short_list(shown, _PATHS_SHOWN)
