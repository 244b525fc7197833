"""What to say of a grid of cells in which no row is known as headings."""

from collections.abc import Sequence

from scopa_logs.game.codes import Code
from scopa_logs.notation.formats.log.proposal import Proposal, propose
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.problems import NotARecord, Unreadable
from scopa_logs.notation.rows.grid import ROWS_SEARCHED
from scopa_logs.notation.rows.layout import near_miss
from scopa_logs.support.messages import tr

# The texts of the first rows.
Sample = Sequence[Sequence[str]]

ROWS_SAMPLED = 300


def proposal_for(sample: Sample) -> Proposal:
    """The headings are taken to be the first row that has about as many texts as any."""
    widths = [len(set(texts) - {""}) for texts in sample]
    if max(widths, default=0) < 2:
        return Proposal()
    top = next(index for index, width in enumerate(widths) if width >= max(2, max(widths) - 1))
    return propose(
        {
            heading: text
            for heading, text in zip(sample[top], texts, strict=False)
            if heading and text
        }
        for texts in sample[top + 1 :]
    )


def with_proposal(error: Unreadable, sample: Sample) -> Unreadable:
    """The error, with the flags that would read the sheet as its hint, if any would."""
    proposal = proposal_for(sample)
    if not proposal.columns:
        return error
    return type(error)(error.code, error.message, proposal.hint(), error.key)


def nearly_has_headings(sample: Sample, options: ReadOptions) -> tuple[int, Unreadable] | None:
    """The number of the row that was surely meant as headings, and what it lacks."""
    for number, texts in enumerate(sample[:ROWS_SEARCHED], 1):
        if error := near_miss(texts, options):
            return number, with_proposal(error, sample)
    return None


def no_headings(sample: Sample) -> Unreadable:
    error = NotARecord(
        Code.BAD_RECORD,
        tr(
            "no row has the headings of a sheet of plays (game, round, player, card, take, table) "
            "or of results (date, side 1, side 2, points 1, points 2)"
        ),
        tr('name your own headings as in --column card=giocata or --column "side 1=casa"'),
    )
    return with_proposal(error, sample)
