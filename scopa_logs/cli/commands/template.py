import os
from pathlib import Path
from typing import Annotated

from typer import Argument

from scopa_logs.cli.printing import remark
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.language import current_language
from scopa_logs.support.messages import tr
from scopa_logs.support.shell import suggested_command


def template(
    file: Annotated[Path, Argument(metavar="FILE.xlsx", help="The new workbook.")],
) -> None:
    """Write an empty workbook for a club's results and scoresheets.

    Example: scopa-logs template club.xlsx --lang it
    """
    from scopa_logs.cli.outputs import guard_for
    from scopa_logs.jobs.outputs import output_file
    from scopa_logs.reports.files.template import template_workbook

    if file.suffix.lower() != ".xlsx":
        raise ScopaError(
            tr("{path} does not end in .xlsx: choose a name such as club.xlsx", path=file)
        )
    # It may hold a season's results by now.
    if os.path.lexists(file):
        raise ScopaError(
            tr("{path} already exists, and is left as it is: choose another name", path=file)
        )
    with output_file(file, guard_for(inputs=None)) as output:
        output.write(template_workbook(current_language()))
    remark(tr("Wrote {path}. Fill in either of its first two tabs; the third says how.", path=file))
    remark(
        tr(
            "Then check it with `{validate}`, and store its games with `{load}`.",
            validate=suggested_command(["validate"], [str(file)]),
            load=suggested_command(["load"], [str(file)]),
        )
    )
