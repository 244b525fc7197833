"""Workbooks as the usual programs write them, and as none should."""

import datetime
import time
import zipfile
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter

from scopa_logs.game.codes import Code
from scopa_logs.notation import limits
from scopa_logs.notation.formats.workbook.tabs import Tab, read_tabs
from scopa_logs.notation.input.file import InputFile
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.input.sources import Source
from scopa_logs.notation.problems import NotARecord, Unreadable
from scopa_logs.notation.rows.cells import BadCell

NO_VALUE = BadCell(None)
SHEET = "xl/worksheets/sheet1.xml"
ODS_MIMETYPE = "application/vnd.oasis.opendocument.spreadsheet"
ONE = '<table:table-cell office:value-type="float" office:value="1"/>'


def tabs(path="book"):
    return read_tabs(InputFile(Source(path, path, path, 0, 0), ReadOptions()))


def rows():
    return tabs()[0].rows


def refusal():
    started = time.process_time()
    with pytest.raises(Unreadable) as raised:
        tabs()
    assert time.process_time() - started < 3
    return raised.value


def write_zip(members):
    with zipfile.ZipFile("book", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)


def members():
    with zipfile.ZipFile("book") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def write_xlsx(sheet_data, merged=(), shared="shared"):
    """A workbook that counts as calculated, with this XML in its first tab."""
    with xlsxwriter.Workbook("book") as book:
        book.add_worksheet("One").write_string(0, 0, shared)
        book.add_worksheet("Two")
    ranges = "".join(f'<mergeCell ref="{reference}"/>' for reference in merged)
    sheet = f"<sheetData>{sheet_data}</sheetData><mergeCells>{ranges}</mergeCells>"
    write_zip(members() | {SHEET: f"<worksheet>{sheet}</worksheet>"})
    edit("xl/workbook.xml", ' fullCalcOnLoad="1"', "")


def edit(member, old, new):
    content = members()
    assert old in content[member]
    write_zip(content | {member: content[member].replace(old, new)})


def numbers(**cells):
    return "".join(f'<row><c r="{name}"><v>{value}</v></c></row>' for name, value in cells.items())


def write_ods(*tables, manifest="", mimetype=ODS_MIMETYPE):
    """A tab that starts with `!` is hidden."""
    style = (
        '<style:style style:name="hidden" style:family="table">'
        '<style:table-properties table:display="false"/></style:style>'
    )
    body = "".join(
        f'<table:table table:name="T{number}" table:style-name="{"hidden" * (table[:1] == "!")}">'
        f"{table.lstrip('!')}</table:table>"
        for number, table in enumerate(tables, 1)
    )
    write_zip(
        {
            "mimetype": mimetype,
            "META-INF/manifest.xml": f"<manifest:manifest>{manifest}</manifest:manifest>",
            "content.xml": f"<office:document-content>{style}{body}</office:document-content>",
        }
    )


def ods_row(*cells, times=1):
    opening = f'<table:table-row table:number-rows-repeated="{times}">'
    return f"{opening}{''.join(cells)}</table:table-row>"


def ods_cell(attributes="", content="", times=1):
    opening = f'<table:table-cell table:number-columns-repeated="{times}" {attributes}>'
    return f"{opening}{content}</table:table-cell>"


def test_every_tab_comes_in_order():
    with xlsxwriter.Workbook("book") as book:
        sheet = book.add_worksheet("Città & co")
        sheet.write(1, 1, datetime.date(2026, 3, 4), book.add_format({"num_format": "dd/mm/yyyy"}))
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=Old!$A$1:$A$2"})
        book.add_chartsheet("Chart").set_chart(chart)
        old = book.add_worksheet("Old")
        old.write("XFD1048576", "A hidden tab is not opened, so it may be of any size.")
        old.hide()
        book.add_worksheet("Macro").very_hidden()
        book.add_worksheet("Empty")
    assert tabs() == [
        Tab("Città & co", False, [["", ""], ["", datetime.date(2026, 3, 4)]]),
        Tab("Chart", False, []),
        Tab("Old", True, []),
        Tab("Macro", True, []),
        Tab("Empty", False, []),
    ]


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ('<c t="e"><v>#N/A</v></c>', BadCell("#N/A")),
        ('<c t="e"><f>A9</f><v>#REF!</v></c>', BadCell("#REF!")),
        ('<c t="e"><v>#SPILL!</v></c>', BadCell("#SPILL!")),
        ('<c t="str"><f>A9</f><v>#REF!</v></c>', BadCell("#REF!")),
        ("<c><f>1+1</f><v/></c>", NO_VALUE),
        ("<c><f>1+1</f></c>", NO_VALUE),
        ('<c t="str"><f>A9</f></c>', NO_VALUE),
        ('<c><f t="shared" si="0"/></c>', NO_VALUE),
        ('<c t="str"><f>""</f><v></v></c>', ""),
        ('<c t="str"><f>""</f><v/></c>', ""),
        ('<c t="str"><f>A9</f><v>#1</v></c>', "#1"),
        ("<c><f>1-1</f><v>0</v></c>", 0),
        ('<c t="inlineStr"><f>A9</f><is><t>Anna</t></is></c>', "Anna"),
        ('<c t="s"><v>0</v></c>', "shared"),
        ("<x:c t='e' r='B2' xmlns:x='x'><x:v>#N/A</x:v></x:c>", BadCell("#N/A")),
    ],
)
def test_a_cell_without_an_address(cell, value):
    write_xlsx(f'<row r="2"><c/>{cell}<c><v>1</v></c></row><row><c><v>2</v></c></row>')
    assert rows() == [["", "", ""], ["", value, 1], [2, "", ""]]


def test_bad_cells_outside_the_values_are_found_in_their_own_tab():
    book = openpyxl.Workbook()
    book.active["A1"] = 1
    book.active["B3"] = "=A1"
    book.create_sheet("Only")["B1"] = "#REF!"
    book.save("book")
    # The tabs change places, and their parts keep their names.
    edit("xl/workbook.xml", '"rId1"', '"other"')
    edit("xl/workbook.xml", '"rId2"', '"rId1"')
    edit("xl/workbook.xml", '"other"', '"rId2"')
    assert [tab.rows for tab in tabs()] == [
        [["", BadCell("#REF!")]],
        [[1, ""], ["", ""], ["", NO_VALUE]],
    ]


def test_the_zero_that_xlsxwriter_stores_is_no_value():
    with xlsxwriter.Workbook("book") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, [0, "=5+6"])
        sheet.write_formula(0, 2, "=5+6", None, 11)
        sheet.write_array_formula("A2:B2", "{=A1:B1}")
    assert rows() == [[0, NO_VALUE, 11], [NO_VALUE, NO_VALUE, ""]]


def test_merged_cells_cover_their_range():
    error = '<row><c r="C1" t="e"><v>#N/A</v></c></row>'
    write_xlsx(error + numbers(A1=1, B2=9, D3=2), ["A1:B2", "A1:B2", "C2:C1", "A3:B3"])
    assert rows() == [[1, 1, BadCell("#N/A"), ""], [1, 1, BadCell("#N/A"), ""], ["", "", "", 2]]


def test_a_huge_merged_range_is_clipped():
    write_xlsx(numbers(A1=1, B1=2, A2=3), ["B1:XFD1048576", "A9:A1048576"])
    assert rows() == [[1, 2], [3, 2]]


def test_overlapping_ranges_are_refused_at_once():
    write_xlsx(numbers(A1=1, CV10000=2), [f"A2:CV{bottom}" for bottom in range(5_000, 25_000)])
    assert refusal().message == 'merged cells overlap in row 2 of the tab "One"'


@pytest.mark.parametrize(
    "sheet_data",
    [
        numbers(A1=1, XFD1048576=1),
        '<row><c r="XFD1048576"><f>A1</f></c></row>',
        f'<row r="1000000">{"<c/>" * 20}<c><v>1</v></c></row>',
        "<row>" + '<c t="s"><v>0</v></c>' * 3000 + "</row>",
    ],
    ids=["stray cell", "stray formula", "no addresses", "long text in many cells"],
)
def test_an_xlsx_that_would_swell_is_refused(sheet_data):
    write_xlsx(sheet_data, shared="a" * 30_000)
    assert refusal().code is Code.TOO_LARGE


def test_a_far_cell_that_is_only_styled_does_not_count():
    write_xlsx(numbers(A1=1) + '<row><c r="XFD1048576" s="0" t="inlineStr"></c></row>')
    assert rows() == [[1]]


def test_the_limit_on_cells_is_for_all_tabs_together(monkeypatch):
    write_ods(ods_row(ONE, ONE, times=3), ods_row(ONE, times=4))
    monkeypatch.setattr(limits, "SHEET_CELLS", 10)
    assert len(tabs()) == 2
    monkeypatch.setattr(limits, "SHEET_CELLS", 9)
    assert refusal().code is Code.TOO_LARGE


def test_what_unpacks_too_far_is_refused():
    write_zip({"xl/workbook.xml": b" " * (limits.WHOLE_FILE_BYTES + 1)})
    assert refusal().code is Code.TOO_LARGE


@pytest.mark.parametrize(
    ("member", "old", "new"),
    [
        (SHEET, "</worksheet>", ""),
        (SHEET, "<worksheet>", '<!DOCTYPE a [<!ENTITY b "c">]><worksheet>'),
        (SHEET, 'r="A1"', 'r="A0"'),
        (SHEET, 'r="A1"', 'r="A1" t="s"'),
        (SHEET, 'r="A1"', 'r="A1" t="unknown"'),
        ("xl/workbook.xml", '"Two"', '"One"'),
        ("xl/workbook.xml", '"rId2"', '"rId1"'),
        ("xl/workbook.xml", '"rId2"', '"missing"'),
    ],
)
def test_a_damaged_workbook_is_refused(member, old, new):
    write_xlsx(numbers(A1=7))
    edit(member, old, new)
    assert "damaged" in refusal().message


def test_a_workbook_that_is_cut_off_is_refused():
    write_xlsx("")
    Path("book").write_bytes(Path("book").read_bytes()[:-100])
    assert "cut off" in refusal().message


@pytest.mark.parametrize(
    ("write", "words"),
    [
        (lambda: Path("book").write_bytes(b"\xd0\xcf\x11\xe0" * 9), "old or locked"),
        (lambda: write_zip({"notes.txt": ""}), "a zip file"),
        (lambda: write_ods(mimetype="application/vnd.oasis.opendocument.text"), "a zip file"),
        (lambda: write_ods(manifest="<manifest:encryption-data/>"), "password"),
    ],
)
def test_what_is_no_workbook_of_ours(write, words):
    write()
    error = refusal()
    assert isinstance(error, NotARecord)
    assert words in error.message


def test_an_ods_with_repeats_and_a_hidden_tab():
    padding = ods_cell(times=16_000)
    write_ods(
        ods_row(padding) + ods_row(ods_cell(times=2), ONE, padding, times=2),
        "!" + ods_row(ONE),
        ods_row(ONE) + ods_row(padding, times=1_048_000),
    )
    assert tabs() == [
        Tab("T1", False, [["", "", ""], ["", "", 1], ["", "", 1]]),
        Tab("T2", True, []),
        Tab("T3", False, [[1]]),
    ]


@pytest.mark.parametrize(
    ("attributes", "content", "value"),
    [
        (
            'office:value-type="string" office:string-value="" calcext:value-type="error"',
            "<office:annotation><text:p>Why?</text:p></office:annotation><text:p>#N/A</text:p>",
            BadCell("#N/A"),
        ),
        ('table:formula="of:=A9" office:value="0"', "<text:p>#REF!</text:p>", BadCell("#REF!")),
        ('office:value-type="error" office:string-value="#NUM!"', "", BadCell("#NUM!")),
        ('table:formula="of:=1+1"', "", NO_VALUE),
        ('table:formula="of:=A9"', "<text:p/>", ""),
        ('table:formula="of:=1-1" office:value="0"', "<text:p>0</text:p>", 0),
        ("", "<text:p>Anna<text:s/>Maria</text:p>", "Anna Maria"),
        ("", "<office:annotation><text:p>Why?</text:p></office:annotation>", ""),
        ('office:date-value="2026-03-04"', "", datetime.date(2026, 3, 4)),
    ],
)
def test_a_cell_of_an_ods(attributes, content, value):
    write_ods(ods_row(ods_cell(), ods_cell(attributes, content, times=2), ONE, times=2))
    assert rows() == [["", value, value, 1]] * 2


def test_merged_cells_of_an_ods():
    spans = 'table:number-columns-spanned="2" table:number-rows-spanned="999999999"'
    covered = "<table:covered-table-cell/>"
    write_ods(
        ods_row(ods_cell(f'office:value="7" {spans}'), covered, ONE)
        + ods_row(covered, covered, ONE)
    )
    assert rows() == [[7, 7, 1], [7, 7, 1]]


@pytest.mark.parametrize(
    "table",
    [
        ods_row(ods_cell('office:value="1"', times=16_000), times=1_000_000),
        "!" + ods_row(ods_cell('office:value="1"', times=16_000), times=1_000_000),
        ods_row(ods_cell(), times=10**12) + ods_row(ONE),
        ods_row(ods_cell(times=10**12), ONE),
        ods_row(ods_cell('table:formula="of:=1"', times=10**12)),
        ods_row(ods_cell(f'office:string-value="{"a" * 9999}"'), times=99_999),
        ods_row(ods_cell(content=f"<text:p>{'a' * 9999}</text:p>"), times=99_999),
        ods_row(ods_cell(content='<text:p><text:s text:c="2000000000"/></text:p>')),
    ],
    ids=["repeats", "hidden", "far down", "far right", "formulas", "value", "text", "spaces"],
)
def test_an_ods_that_would_swell_is_refused(table):
    write_ods(table)
    assert refusal().code is Code.TOO_LARGE


@pytest.mark.parametrize("table", [ods_row(ONE, times=-1), ods_row(ods_cell(content=ONE)), "<a>"])
def test_a_damaged_ods_is_refused(table):
    write_ods(table)
    assert "damaged" in refusal().message
