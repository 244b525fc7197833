"""Workbooks as the usual programs write them, and as none should."""

import datetime
import tracemalloc
import zipfile
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter

from scopa_logs.game.codes import Code
from scopa_logs.notation import limits
from scopa_logs.notation.formats.workbook.reader import Tab, read_tabs
from scopa_logs.notation.input.file import InputFile
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.input.sources import Source
from scopa_logs.notation.problems import NotARecord, Unreadable
from scopa_logs.notation.rows.cells import BadCell
from scopa_logs.support.parallel import batched

NO_VALUE = BadCell(None)
SHEET = "xl/worksheets/sheet1.xml"
ODS_MIMETYPE = "application/vnd.oasis.opendocument.spreadsheet"
ONE = '<table:table-cell office:value-type="float" office:value="1"/>'


def tabs(path="book"):
    return read_tabs(InputFile(Source(path, path, path, 0, 0), ReadOptions()))


def rows():
    return tabs()[0].rows


def refusal():
    with pytest.raises(Unreadable) as raised:
        tabs()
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


def write_package(path, content):
    listing = (
        f'<Relationships><Relationship Type="a/officeDocument" Target="{path}"/></Relationships>'
    )
    write_zip({"_rels/.rels": listing, path: content})


def edit(member, old, new):
    content = members()
    assert old in content[member]
    write_zip(content | {member: content[member].replace(old, new)})


def numbers(**cells):
    return "".join(f'<row><c r="{name}"><v>{value}</v></c></row>' for name, value in cells.items())


def write_ods(*tables, manifest="", mimetype=ODS_MIMETYPE, styles=""):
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
            "content.xml": f"<office:document>{style}{styles}{body}</office:document>",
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
        '<row r="9999"><c r="XFD9999"><v>1</v></c><c r="A9999"><v>1</v></c></row>',
        '<row r="1"><c r="A1" t="s"><v>0</v></c></row>' * 3000,
        f'<row r="999999"/><!--<row r="1"><c r="A1"><v>1</v></c></row>--><row>{"<c/>" * 20}'
        "<c><v>1</v></c></row>",
    ],
    ids=[
        "stray cell",
        "stray formula",
        "no addresses",
        "long text in many cells",
        "plain row",
        "long text in plain rows",
        "row in a comment",
    ],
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
        (lambda: write_package("word/document.xml", "<document/>"), "a zip file"),
        (lambda: write_package("xl/workbook.bin", b"\x83\x01\0"), "a zip file"),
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


@pytest.mark.parametrize(
    "table",
    [
        ods_row(ONE, times=-1),
        ods_row(times=-1),
        ods_row(ods_cell(content=ONE)),
        "<table:table/>",
        "<a>",
    ],
)
def test_a_damaged_ods_is_refused(table):
    write_ods(table)
    assert "damaged" in refusal().message


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ('t="e"><v>#N/A</v>', BadCell("#N/A")),
        ('t="str"><f>A9</f><v>#REF!</v>', BadCell("#REF!")),
        ('t="str"><f>A9</f><v>&#35;REF!</v>', BadCell("#REF!")),
        ('t="n"><f>A9</f><v></v>', NO_VALUE),
        ('t="n"><f t="shared" si="0"/><v>5</v>', 5),
        ('t="inlineStr"><is><t>A &amp; B</t></is>', "A & B"),
    ],
)
def test_a_cell_among_plain_rows(cell, value):
    write_xlsx(
        '<row r="1"><c r="A1"><v>1</v></c><c r="Z1" s="0"/></row>'
        f'<row r="2"><c r="B2" {cell}</c></row>'
        '<row r="4"><c r="A4" t="s"><v>0</v></c></row><row><c><f>1</f></c></row>'
    )
    assert rows() == [[1, ""], ["", value], ["", ""], ["shared", ""], [NO_VALUE, ""]]


def test_a_tab_in_utf_16_is_refused():
    write_xlsx(numbers(A1=1))
    write_zip(members() | {SHEET: members()[SHEET].encode("utf-16")})
    assert "damaged" in refusal().message


DAY = datetime.date(2026, 3, 4)


@pytest.mark.parametrize(
    ("in_names", "in_xml"),
    [
        ({"xl/": "book/"}, {"xl/": "book/"}),
        ({"xl/": ""}, {"xl/": ""}),
        ({"workbook.xml": "main.xml"}, {"workbook.xml": "main.xml"}),
        ({"xl/": "XL/", "sheet1": "Sheet1", "Strings": "strings"}, {}),
        ({"/": "\\"}, {}),
        ({}, {"worksheets/": "worksheets\\"}),
        ({}, {'Target="xl/': 'Target="/xl/', 'Target="work': 'Target="/xl/work'}),
        ({}, {'Target="work': 'Target="../xl/./work'}),
        ({"xl/worksheets/": ""}, {"worksheets/": "/"}),
        ({"sheet1": "my tab"}, {"sheet1": "my%20tab"}),
        ({"sheet1": "my%20tab"}, {"sheet1": "my%20tab"}),
        ({"sharedStrings.": "a.", "styles.": "b."}, {"sharedStrings.": "a.", "styles.": "b."}),
        ({}, {"ships/sharedStrings": "ships/other", "ships/styles": "ships/other"}),
        ({}, {"schemas.openxmlformats.org": "purl.oclc.org/ooxml", "/2006/": "/"}),
        ({}, {"spreadsheetml.sheet.main": "ms-excel.sheet.macroEnabled.main"}),
        ({"docProps/app.xml": "mimetype"}, {}),
    ],
    ids=[
        *("other folder", "no folder", "other name", "letter case", "backslashes"),
        *("backslash in target", "absolute", "dots", "outside the folder", "escaped"),
        *("escaped in both", "strings and styles", "unlisted", "strict", "macros", "mimetype"),
    ],
)
def test_the_parts_are_found_wherever_they_are(in_names, in_xml):
    def replaced(text, changes):
        for old, new in changes.items():
            text = text.replace(old, new)
        return text

    with xlsxwriter.Workbook("book") as book:
        style = book.add_format({"num_format": "dd/mm/yyyy", "font_strikeout": True})
        sheet = book.add_worksheet("One")
        sheet.write_row(0, 0, ["Anna", "=1+1"])
        sheet.write(0, 2, DAY, style)
    write_zip({replaced(name, in_names): replaced(xml, in_xml) for name, xml in members().items()})
    assert tabs() == [Tab("One", False, [["Anna", NO_VALUE, DAY]], struck={(0, 2)})]


def test_dates_that_count_from_1904():
    with xlsxwriter.Workbook("book", {"date_1904": True, "default_date_format": "d/m/yy"}) as book:
        book.add_worksheet("\"A\" <'B'> c").write(0, 0, DAY)
    assert tabs() == [Tab("\"A\" <'B'> c", False, [[DAY]])]


def test_parts_that_are_not_read_do_not_count(monkeypatch):
    write_xlsx(numbers(A1=1))
    write_zip(members() | {"xl/media/image1.bmp": bytes(200_000)})
    monkeypatch.setattr(limits, "WHOLE_FILE_BYTES", 100_000)
    assert rows() == [[1]]


def test_empty_formatted_cells_down_to_the_last_row():
    write_xlsx("")
    others = {name: xml for name, xml in members().items() if name != SHEET}
    write_zip(others)
    row = '<row r="#">' + "".join(f'<c r="{column}#" s="0"/>' for column in "ABCDE") + "</row>"
    with (
        zipfile.ZipFile("book", "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open(SHEET, "w") as sheet,
    ):
        sheet.write(f"<worksheet><sheetData>{numbers(A1=1)}".encode())
        for numbers_of_rows in batched(range(2, 1_048_577), 10_000):
            sheet.write("".join(row.replace("#", str(n)) for n in numbers_of_rows).encode())
        sheet.write(b"</sheetData></worksheet>")
    tracemalloc.start()
    try:
        assert rows() == [[1]]
        assert tracemalloc.get_traced_memory()[1] < 50 * limits.MEGABYTE
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("prefix", ["", "x:"])
@pytest.mark.parametrize(
    "cell",
    [
        '<c s="0"/>',
        "\n  <c s='0'>\n  </c>\n",
        '<c s="0" t="s"><v>1</v></c>',
        '<c t="str"><v></v></c>',
        '<c t="str"><f>""</f><v/></c>',
        '<c t="inlineStr"><is><t xml:space="preserve"></t></is></c>',
    ],
)
def test_empty_rows_count_towards_no_limit(cell, prefix, monkeypatch):
    empty = f"<row>{cell * 50}</row>"
    write_xlsx(
        f'<row spans="1:2" r="2">{cell}</row>{empty}<row><c t="s"><v>2</v></c><c><f/></c></row>'
        + empty * 4000
    )
    edit("xl/sharedStrings.xml", "</sst>", "<si><t/></si><si><t>Anna</t></si></sst>")
    parts = members()
    prefixed = parts[SHEET].replace("<", f"<{prefix}").replace(f"<{prefix}/", f"</{prefix}")
    write_zip(parts | {SHEET: prefixed})
    monkeypatch.setattr(limits, "SHEET_CELLS", 8)
    monkeypatch.setattr(limits, "WHOLE_FILE_BYTES", 100_000)
    assert rows() == [["", ""], ["", ""], ["", ""], ["Anna", NO_VALUE]]


@pytest.mark.parametrize(
    "cell",
    [
        ods_cell('table:style-name="a"', times=20),
        ods_cell('office:value-type="string" calcext:value-type="string"', "<text:p/>", times=20),
        ods_cell('office:value-type="string" office:string-value=""', times=20),
        ods_cell('table:formula="of:=A9" office:value-type="string"', "<text:p/>", times=20),
    ],
)
def test_empty_rows_of_an_ods_count_towards_no_limit(cell, monkeypatch):
    below = ods_row(cell) * 20_000 + ods_row(cell, times=1_000_000)
    write_ods(ods_row(cell, times=2) + "<table:table-row/>" + ods_row(ONE) + below)
    monkeypatch.setattr(limits, "WHOLE_FILE_BYTES", 100_000)
    assert rows() == [[""], [""], [""], [1]]


def test_filled_rows_past_the_limit_are_refused(monkeypatch):
    write_xlsx("<row><c><v>1</v></c></row>" * 4000)
    monkeypatch.setattr(limits, "WHOLE_FILE_BYTES", 100_000)
    assert refusal().code is Code.TOO_LARGE


def test_empty_rows_have_a_limit_of_their_own(monkeypatch):
    write_xlsx('<row r="1"/>' * 9000)
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100_000)
    assert refusal().code is Code.TOO_LARGE


@pytest.mark.parametrize("is_inline", [False, True])
def test_struck_cells(is_inline):
    with xlsxwriter.Workbook("book", {"constant_memory": is_inline}) as book:
        struck, bold = book.add_format({"font_strikeout": True}), book.add_format({"bold": True})
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Anna", 11, None, "=1+1"], struck)
        sheet.write_row(1, 0, ["Anna", 11], bold)
        sheet.write_rich_string(2, 0, struck, "An", struck, "na")
        sheet.write_rich_string(2, 1, struck, "An", bold, "na", struck)
        sheet.write_rich_string(2, 2, "An", struck, "na")
        # A run without a font has the cell's.
        sheet.write_rich_string(2, 3, "An", struck, "na", struck)
        sheet.conditional_format("A1:D3", {"type": "no_blanks", "format": struck})
    assert tabs()[0].struck == {(0, 0), (0, 1), (0, 3), (2, 0), (2, 3)}


@pytest.mark.parametrize(
    ("strike", "struck"),
    [
        ("<strike/>", {(0, 0)}),
        ('<strike val="1"/>', {(0, 0)}),
        ('<strike val="true"/>', {(0, 0)}),
        ('<strike val="0"/>', set()),
        ('<strike val="false"/>', set()),
    ],
)
@pytest.mark.parametrize("is_in_runs", [False, True])
def test_a_strike_may_be_switched_off(strike, struck, is_in_runs):
    write_xlsx('<row r="1"><c r="A1" t="s"><v>0</v></c></row>')
    if is_in_runs:
        run = f"<r><rPr>{strike}</rPr><t>shared</t></r><rPh><t>a reading</t></rPh>"
        edit("xl/sharedStrings.xml", "<t>shared</t>", run)
    else:
        edit("xl/styles.xml", "<font>", f"<font>{strike}")
    assert tabs()[0].struck == struck


def test_merged_cells_are_struck_as_their_first_is():
    with xlsxwriter.Workbook("book") as book:
        struck, sheet = book.add_format({"font_strikeout": True}), book.add_worksheet()
        sheet.merge_range("A1:B2", "Anna")
        sheet.write("A1", "Anna", struck)
        sheet.merge_range("C1:C2", "Bruno")
        sheet.write("C2", "covered", struck)
    struck = tabs()[0].struck
    assert struck == {(0, 0), (0, 1), (1, 0), (1, 1)}
    assert (0, 3) not in struck
    assert (2, 0) not in struck


def ods_style(name, family="table-cell", line=None, parent=""):
    properties = f'<style:text-properties style:text-line-through-style="{line}"/>' if line else ""
    return (
        f'<style:style style:name="{name}" style:family="{family}"'
        f' style:parent-style-name="{parent}">{properties}</style:style>'
    )


def write_styled_ods(table):
    styles = (
        ods_style("child", parent="struck")
        + ods_style("undone", line="none", parent="struck")
        + ods_style("circle", parent="circle")
        + ods_style("on", "text", "solid")
        + ods_style("off", "text", "none")
        + ods_style("type on", "text", "single").replace("through-style", "through-type")
        + ods_style("type off", "text", "none").replace("through-style", "through-type")
    )
    write_ods(table, styles=styles)
    write_zip(members() | {"styles.xml": f"<a>{ods_style('struck', line='solid')}</a>"})


def span(style, text):
    return f'<text:span text:style-name="{style}">{text}</text:span>'


@pytest.mark.parametrize(
    ("style", "text", "is_struck"),
    [
        ("struck", "Anna", True),
        ("struck", "", False),
        ("child", "Anna", True),
        ("undone", "Anna", False),
        ("circle", "Anna", False),
        ("on", "Anna", False),
        ("", span("on", "An") + span("on", span("bold", "n<text:s/>a")), True),
        ("", span("on", "An") + "na", False),
        ("struck", span("on", "An") + "na", True),
        ("struck", span("off", "An") + "na", False),
        ("", span("type on", "Anna"), True),
        ("struck", span("type off", "An") + "na", False),
    ],
)
def test_a_struck_cell_of_an_ods(style, text, is_struck):
    attributes = f'table:style-name="{style}" office:value-type="string"'
    comment = "<office:annotation><text:p>Why?</text:p></office:annotation>"
    write_styled_ods(
        ods_row(ONE, ods_cell(attributes, f"{comment}<text:p>{text}</text:p>"), times=2)
    )
    assert tabs()[0].struck == ({(0, 1), (1, 1)} if is_struck else set())


def test_the_default_styles_of_an_ods_row_and_column():
    def row(style, cells):
        return f'<table:table-row table:default-cell-style-name="{style}">{cells}</table:table-row>'

    write_styled_ods(
        '<table:table-column/><table:table-column table:default-cell-style-name="child"'
        ' table:number-columns-repeated="2"/>'
        + ods_row(ods_cell('office:value="1"', times=4))
        + row("struck", ONE + ods_cell('office:value="1" table:style-name="Default"'))
        + row("Default", ONE + ONE)
    )
    assert tabs()[0].struck == {(0, 1), (0, 2), (1, 0)}
