"""Finding the tables in delimited text: their delimiter, their headings and their rows."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from campaigns.core.refusal import Refused

from . import files
from .columns import bare, tidied

DELIMITERS = ",;\t|"
MOST_TITLE_ROWS = 20
FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # Around rows that were pasted from a chat.
MARK = re.compile(rf"{files.SHEET_MARK}(.+)")


@dataclass(frozen=True)
class Section:
    sheet: str
    headings: list[str]  # Empty if none were found.
    rows: list[tuple[int, list[str]]]  # Each with the number that a spreadsheet would show.


def sections(text: str) -> list[Section]:
    if len(text.encode()) > files.MOST_BYTES:
        raise Refused(files.TOO_LARGE)
    text = FENCE.sub("", tidied(text.lstrip("\ufeff")))
    sheets: list[tuple[str, list[list[str]]]] = [("", [])]
    filled = 0
    for cells in _records(text, _delimiter(text)):
        filled += any(cells)
        if filled > files.MOST_ROWS:
            raise Refused(files.TOO_LONG)
        if any(cells[files.MOST_COLUMNS :]):
            raise Refused(files.TOO_WIDE)
        if cells and not any(cells[2:]) and (mark := MARK.fullmatch(" ".join(cells).strip())):
            sheets.append((mark[1], []))
        else:
            sheets[-1][1].append(cells)
    return [_section(name, rows) for name, rows in sheets if any(map(any, rows))]


def _reader(text: str, delimiter: str, *, strict: bool) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    number = 0
    try:
        for cells in _reader(text, delimiter, strict=True):
            number += 1
            yield [files.unguarded(cell.strip()).strip() for cell in cells]
    except csv.Error as error:
        raise Refused(
            f"Row {number + 1}: a cell is far too long, or its quotation marks do not pair up."
        ) from error


def _is_header(cells: list[str]) -> bool:
    return "name" in map(bare, cells)


def _delimiter(text: str) -> str:
    """The one that makes the widest row of headings."""

    def width(delimiter: str) -> int:
        rows = _reader(text[:100_000], delimiter, strict=False)
        return next((len(row) for row in islice(filter(any, rows), 200) if _is_header(row)), 0)

    return max(DELIMITERS, key=width)


def _section(sheet: str, rows: list[list[str]]) -> Section:
    filled = [(number, cells) for number, cells in enumerate(rows, 1) if any(cells)]
    for at, (_, headings) in enumerate(filled[:MOST_TITLE_ROWS]):
        if _is_header(headings):
            body = [row for row in filled[at + 1 :] if row[1] != headings]
            return Section(sheet, headings, body)
    return Section(sheet, [], [])
