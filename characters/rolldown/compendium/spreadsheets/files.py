"""Files in and out. Whatever is uploaded becomes delimited text, with a mark for each sheet."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from datetime import date, time, timedelta
from pathlib import PurePath
from typing import IO, Any

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font

from campaigns.core.refusal import Refused

Cell = str | int | float | None
Rows = Iterable[Iterable[Cell]]

MOST_BYTES = 700_000  # As text it is posted back, and must fit Django's limit on a request.
MOST_UNPACKED = 10_000_000
MOST_ROWS = 2000  # The campaign is locked while they are saved.
MOST_COLUMNS = 100
TOO_LARGE = f"That is over {MOST_BYTES // 1000} kB. Import it in smaller parts."
TOO_LONG = f"That is over {MOST_ROWS:,} rows. Import it in smaller parts."
TOO_WIDE = f"That is over {MOST_COLUMNS} columns wide, which no table is."
SHEET_MARK = "# Sheet: "

# Text that a spreadsheet would run gets an apostrophe, as does text that looks as if it had one.
FORMULA = re.compile(r"'*[=+\-@\t\r]")


def guarded(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def as_text(rows: Rows) -> str:
    csv.writer(text := io.StringIO()).writerows(map(guarded, row) for row in rows)
    return text.getvalue()


def write_csv(sheets: Mapping[str, Rows]) -> bytes:
    """With a BOM, without which Excel misreads accents."""
    return _joined({name: as_text(rows) for name, rows in sheets.items()}, 2).encode("utf-8-sig")


def _joined(sheets: Mapping[str, str], marked_from: int) -> str:
    if len(sheets) < marked_from:
        return "".join(sheets.values())
    return "".join(f"{SHEET_MARK}{name}\r\n{text}" for name, text in sheets.items())


def write_xlsx(sheets: Mapping[str, Rows]) -> bytes:
    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for name, rows in sheets.items():
        sheet = book.create_sheet(name[:31])
        for y, row in enumerate(rows, 1):
            for x, value in enumerate(row, 1):
                _put(sheet.cell(y, x), value)
        for heading in sheet[1]:
            heading.font = Font(bold=True)
            wide = {"Name": 28, "Description": 60}.get(heading.value, len(heading.value) + 4)
            sheet.column_dimensions[heading.column_letter].width = wide
        sheet.freeze_panes = "B2"
    book.save(packed := io.BytesIO())
    return packed.getvalue()


def _put(cell: Any, value: Cell) -> None:
    if isinstance(value, str) and value:
        cell.value = ILLEGAL_CHARACTERS_RE.sub("", value)
        # Stored as text, and still text after someone edits the cell.
        cell.data_type, cell.quotePrefix = "s", bool(FORMULA.match(value))
    elif value != "":
        cell.value = value


def read(name: str, file: IO[bytes]) -> str:
    data, suffix = file.read(MOST_BYTES + 1), PurePath(name).suffix.lower()
    if len(data) > MOST_BYTES:
        raise Refused(TOO_LARGE)
    if suffix not in (".csv", ".tsv", ".txt", ".xlsx"):
        raise Refused("Only CSV and XLSX files can be read. Save it as one of those.")
    text = _unpacked(data) if suffix == ".xlsx" else _decoded(data)
    if not text.strip():
        raise Refused("That file is empty.")
    if len(text.encode()) > MOST_BYTES:
        raise Refused(TOO_LARGE)
    return text


def _decoded(data: bytes) -> str:
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")  # What Excel on Windows calls CSV.
    if re.search(r"[\x00-\x08\x0e-\x19]", text):
        raise Refused("That is named like a CSV file, but it is not text. Save it as CSV or XLSX.")
    return text


def _unpacked(data: bytes) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed:
            if sum(part.file_size for part in packed.infolist()) > MOST_UNPACKED:
                raise Refused(f"That workbook unpacks to over {MOST_UNPACKED // 10**6} MB.")
        with warnings.catch_warnings(action="ignore"):  # About styles and such, which go unread.
            return _joined(dict(_sheets(data)), 1)
    except Refused:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged workbook.
        raise Refused(
            "That is named like an XLSX file, but it is not a workbook, or it is damaged or has a "
            "password. Save it again as XLSX or CSV."
        ) from error


def _sheets(data: bytes) -> Iterator[tuple[str, str]]:
    def opened(*, results: bool) -> Any:
        return closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=results))

    left = MOST_ROWS
    with opened(results=True) as values, opened(results=False) as formulas:
        for sheet in (each for each in values.worksheets if each.sheet_state == "visible"):
            rows = list(_rows(sheet, formulas[sheet.title], left))
            left -= len(rows)
            if rows:
                yield sheet.title, as_text(rows)


def _rows(sheet: Any, as_typed: Any, most: int) -> Iterator[list[Cell]]:
    """Up to the last row that holds anything. A sheet's own claim of its size is not trusted."""
    sheet.reset_dimensions()
    as_typed.reset_dimensions()
    blanks = size = 0
    for number, (row, typed) in enumerate(zip(sheet.rows, as_typed.rows, strict=True), 1):
        cells = [_value(sheet.title, *pair) for pair in zip(row, typed, strict=True)]
        while cells and cells[-1] is None:
            cells.pop()
        size += sum(len(str(cell)) for cell in cells if cell)  # One string can fill every cell.
        if number > (most if cells else 10 * MOST_ROWS):
            raise Refused(TOO_LONG)
        if len(cells) > MOST_COLUMNS or len(row) > 20 * MOST_COLUMNS:
            raise Refused(TOO_WIDE)
        if size > MOST_BYTES:
            raise Refused(TOO_LARGE)
        if cells:
            yield from [*[[]] * blanks, cells]
        blanks = 0 if cells else blanks + 1


def _value(sheet: str, cell: Any, typed: Any) -> Cell:
    value = cell.value
    unworked = value is None and typed.data_type == "f" and cell.data_type != "str"
    if unworked or cell.data_type == "e":
        raise Refused(f"{sheet}, cell {typed.coordinate}: its formula has no result to read.")
    if isinstance(value, date | time | timedelta):
        raise Refused(f"{sheet}, cell {cell.coordinate} has become a date. Format it as text.")
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and value.is_integer():
        return int(value)
    result: Cell = value
    return result
