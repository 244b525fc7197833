"""What must hold for any XML in a workbook.

The bytes are the XML of its parts with a NUL between them. The target zips them, since hardly any
mutation of a zip file would get past its checksums.
"""

import resource
import sys
import tempfile
import zipfile
from pathlib import Path
from unittest import mock

from scopa_logs.notation import limits
from scopa_logs.notation.formats.workbook.reader import read_tabs
from scopa_logs.notation.input.file import InputFile
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.input.sources import Source
from scopa_logs.notation.problems import Unreadable

_FOLDER = tempfile.TemporaryDirectory()
# Low limits, so that whatever slips past one stands out by the memory that it takes.
_LIMITS = {"SHEET_CELLS": 10_000, "WHOLE_FILE_BYTES": limits.MEGABYTE}
_MOST_GROWTH = 100 * limits.MEGABYTE

# In the order of the bytes. A part that they leave out is as it stands here.
_XLSX = {
    "xl/sheet.xml": (
        b'<worksheet><sheetData><row><c t="s" s="1"><v>2</v></c></row></sheetData></worksheet>'
    ),
    "xl/sharedStrings.xml": (
        b'<sst uniqueCount="3"><si><t>Anna</t></si><si><t/></si>'
        b"<si><r><rPr><strike/></rPr><t>Bo</t></r><rPh><t>b</t></rPh></si></sst>"
    ),
    "xl/styles.xml": (
        b'<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[h]:mm"/></numFmts>'
        b'<fonts count="2"><font/><font><strike val="1"/></font></fonts><cellXfs count="4">'
        b'<xf/><xf fontId="1"/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></styleSheet>'
    ),
    "xl/workbook.xml": (
        b'<workbook><workbookPr date1904="1"/><sheets><sheet name="A" r:id="a"/>'
        b'<sheet name="B" state="hidden" r:id="b"/></sheets><calcPr fullCalcOnLoad="1"/></workbook>'
    ),
    "xl/_rels/workbook.xml.rels": (
        b'<Relationships><Relationship Id="a" Type="a/worksheet" Target="sheet.xml"/>'
        b'<Relationship Id="c" Type="a/styles" Target="/xl/styles.xml"/></Relationships>'
    ),
    "_rels/.rels": (
        b'<Relationships><Relationship Id="a" Type="a/officeDocument" Target="xl/workbook.xml"/>'
        b"</Relationships>"
    ),
}
_ODS = {
    "content.xml": b"<office:document-content/>",
    "styles.xml": (
        b'<a><style:style style:name="x" style:family="table-cell">'
        b'<style:text-properties style:text-line-through-style="solid"/></style:style></a>'
    ),
    "META-INF/manifest.xml": b"<manifest:manifest/>",
    "mimetype": b"application/vnd.oasis.opendocument.spreadsheet",
}


def _peak_memory():
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def _workbook(usual_parts, data):
    """Reading gives tabs within the limits, or raises Unreadable. The fuzzer watches the time."""
    path = str(Path(_FOLDER.name, "book"))
    parts = usual_parts | dict(zip(usual_parts, data.split(b"\0"), strict=False))
    with zipfile.ZipFile(path, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    before, tabs = _peak_memory(), []
    with mock.patch.multiple(limits, **_LIMITS):
        try:
            tabs = read_tabs(InputFile(Source(path, path, path, 0, 0), ReadOptions()))
        except Unreadable as error:
            error.message.encode()
    assert _peak_memory() - before < _MOST_GROWTH
    assert sum(len(row) for tab in tabs for row in tab.rows) <= _LIMITS["SHEET_CELLS"]
    for tab in tabs:
        assert len({len(row) for row in tab.rows}) <= 1
        assert all(row < len(tab.rows) for row, _ in tab.struck)


def xlsx(data):
    _workbook(_XLSX, data)


def ods(data):
    _workbook(_ODS, data)


def _sheet(rows, after=""):
    return f"<worksheet><sheetData>{rows}</sheetData>{after}</worksheet>".encode()


def _content(table, styles=""):
    table = f'<table:table table:name="A" table:style-name="t">{table}</table:table>'
    return f"<a>{styles}{table}</a>".encode()


def _row(cells, attributes=""):
    return f"<table:table-row{attributes}>{cells}</table:table-row>"


_PLAIN = _sheet(
    '<row r="1" spans="1:3"><c r="A1" t="s"><v>0</v></c><c r="B1" s="2"><v>45000</v></c></row>'
    '<row r="2"><c r="A2" t="inlineStr"><is><t>a</t></is></c><c r="B2"><f>1</f><v>1</v></c></row>'
    '<row r="3"><c r="A3" s="1"/><c r="B3" t="s"><v>1</v></c></row><row><c s="3"><v>1</v></c></row>'
)
_ODD = _sheet(
    '<row><c t="e" s="1"><v>#N/A</v></c><c><f t="array" ref="B1:B2">A1</f><v>0</v></c></row>'
    '<row r="4"><c t="s"><v>2</v></c><c t="d"><v>2026-03-04</v></c><c t="b"><v>1</v></c></row>'
    '<row><c t="inlineStr"><is><r><rPr><strike/></rPr><t>a</t></r></is></c></row><!-- a -->'
    '<row><c t="str"><f>""</f><v/></c></row>',
    '<mergeCells count="1"><mergeCell ref="A1:A3"/></mergeCells>',
)
_REPEATS = _content(
    _row(
        '<table:table-cell table:number-columns-repeated="2" office:value="1"/>'
        '<table:table-cell office:date-value="2026-03-04" table:number-rows-spanned="2"/>'
        '<table:table-cell office:time-value="PT1H"/><table:covered-table-cell/>',
        ' table:number-rows-repeated="3"',
    )
    + _row('<table:table-cell office:value-type="string"><text:p/></table:table-cell>')
    + _row('<table:table-cell table:formula="of:=1"><text:p>#REF!</text:p></table:table-cell>')
)
_STRUCK = _content(
    '<table:table-column table:default-cell-style-name="y" table:number-columns-repeated="2"/>'
    + _row(
        '<table:table-cell office:value-type="string"><text:p>a<text:s text:c="2"/>'
        '<text:span text:style-name="z">b</text:span></text:p><office:annotation><text:p>c'
        '</text:p></office:annotation></table:table-cell><table:table-cell office:value="1"/>'
    ),
    '<style:style style:name="y" style:family="table-cell" style:parent-style-name="x"/>'
    '<style:style style:name="z" style:family="text">'
    '<style:text-properties style:text-line-through-style="none"/></style:style>',
)

TARGETS = {"xlsx": xlsx, "ods": ods}
SEEDS = {
    "xlsx": [_PLAIN, _ODD, b"\0".join(_XLSX.values())],
    "ods": [_REPEATS, _STRUCK, b"\0".join([_STRUCK, _ODS["styles.xml"]])],
}
