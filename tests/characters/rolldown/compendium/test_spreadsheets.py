import csv
import zipfile
from datetime import date
from io import BytesIO, StringIO
from unicodedata import normalize

import openpyxl
import pytest

from campaigns.core.refusal import Refused
from characters.rolldown.compendium.models import Currency, Item, Place
from characters.rolldown.compendium.spreadsheets import files
from characters.rolldown.compendium.spreadsheets.columns import Column
from characters.rolldown.compendium.spreadsheets.plan import Plan
from characters.rolldown.compendium.tables import TABLES
from tests.table import client_for, refused, state

pytestmark = pytest.mark.once

CLEAN = 'Name,Kind,Dice,Price,Description\nÉpée,Weapon,2d6,25,"Thin, “quick”"\n'


def workbook(*rows, title="Sheet1"):
    book = openpyxl.Workbook()
    book.active.title = title
    for row in rows:
        book.active.append(row)
    book.save(packed := BytesIO())
    return packed.getvalue()


def zipped(**parts):
    with zipfile.ZipFile(packed := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return packed.getvalue()


def test_files_as_people_save_them_read_like_a_clean_one(table):
    headings, row = csv.reader(StringIO(CLEAN))
    semicolons = "Name;Kind;Dice;Price;Description\r\nÉpée;Weapon;2d6;25;Thin, “quick”\r\n"
    shouted = " NAME ; kind;DICE;price;description\nÉpée ;WEAPON;2D6;25,0;Thin, “quick”"
    saved = {
        "clean.csv": CLEAN.encode(),
        "bom.csv": CLEAN.encode("utf-8-sig"),
        "windows.CSV": semicolons.encode("cp1252"),
        "hint.csv": f"sep=;\r\n{semicolons}".encode(),
        "unicode.txt": semicolons.replace(";", "\t").encode("utf-16"),
        "mac.csv": normalize("NFD", CLEAN.replace("\n", "\r")).encode(),
        "chat.txt": f"```csv\n{CLEAN.replace('25', '2.5E+01')}```".encode(),
        "titled.csv": f"Our gear, spring;;;;\n;;;;\n\n{semicolons};;;;\n\n".encode(),
        "shouted.csv": shouted.encode(),
        "book.xlsx": workbook(["Our gear"], [], headings, [], [*row[:3], 25.0, row[4]]),
    }
    for name, data in saved.items():
        plan = Plan.of(table.gm, files.read(name, BytesIO(data)), None)
        assert (plan.problems, plan.skipped) == ([], []), name
        (item,) = (change.wanted for change in plan.changes)
        read = [item.name, item.kind, item.dice, item.price, item.description]
        assert read == ["Épée", "weapon", "2d6", 25, "Thin, “quick”"], name


def test_each_problem_is_told_by_row_and_nothing_is_saved(table):
    rows = (
        "Gear\n\nName,Kind,Dice,Price,Kept from players,Weight\n"
        "Fine,Tool,1d6,3,no,2\n"
        "Odd,Hat,2d7,-1,maybe\n"
        ",Tool,1d6\n"
        "Dear,Tool,1d6,1.000\n"
        "Long,Tool,1d6,1,no,2,and more\n"
        "Bare,Tool\n"
        "FINE,Tool,1d8\n"
    )
    before, plan = state(), Plan.of(table.gm, rows, TABLES["items"])

    assert sorted(problem.split(". ")[0] for problem in plan.problems) == [
        "Row 10: the same name is in row 4, with something else under Dice.",
        "Row 5, Dice: There is no d7 here",
        "Row 5, Kept from players: Write yes or no, not “maybe”.",
        "Row 5, Kind: “Hat” is not one of: Weapon, Armour, Tool, Gear, "
        "Consumable, Material, Service.",
        "Row 5, Price: Ensure this value is greater than or equal to 0.",
        "Row 6: it has no name.",
        "Row 7, Price: 1.000 could be thousands or a fraction",
        "Row 8: column G has no heading",
        "Row 9: Give it dice, like 2d6, or days of food or water.",
    ]
    assert plan.skipped == ["Left out “Weight”: no such column."]
    with refused("Nothing was saved. The rows have 9 problems"):
        table.do(table.gm, "compendium_import", rows=rows)
    assert state() == before
    for text, cause in {
        "Sword,2d6": "must be headed Name",
        "Name,Description\nA,B": "Choose the table",
        'Name,Dice\nA,"1d6\nB,1d8': "Row 2: a cell is far too long, or its quotation marks",
        "Name,Sold in,Price,PRICE\nA,City,1,2": "Two columns are headed Price",
        "Name\n" + "A\n" * files.MOST_ROWS: "over 2,000 rows",
    }.items():
        assert cause in Plan.of(table.gm, text, None).problems[0]


def test_an_import_copies_what_it_changes_replaces_inline_rows_and_can_be_undone(table):
    rows = "Name;Market;Route: to;Route: days\nhulk;City;Ys;1,5\n;;The Sump;3\nYs;;;\n"
    shared, before = Place.named(table.gm, "Hulk"), state()

    table.do(table.gm, "compendium_import", rows=rows)

    hulk = Place.named(table.sam, "Hulk")
    assert (hulk.name, hulk.room, hulk.market) == ("Hulk", table.room, 3)
    assert hulk.description == shared.description
    routes = [(route.to, route.days, route.terrain) for route in hulk.routes.all()]
    assert routes == [("Ys", 1.5, ""), ("The Sump", 3, "Swamp")]
    assert table.lines(table.gm)[-1] == "imported a spreadsheet: 1 new, 1 changed, 0 unchanged"
    with refused("holds all of that already"):
        table.do(table.gm, "compendium_import", rows=rows)
    table.undo()
    assert state() == before


def test_exported_text_is_never_a_formula_and_comes_back_as_it_was(table):
    texts = ["=1+1", "+cmd", "-2 to hit", "@SUM(A1)", "'=quoted", "#N/A"]
    with table.arranging():
        for text in texts:
            Item.objects.create(name=text, description=f"{text}\r\nmore", dice="1d4")
    gm, url = client_for(table.gm.user), table.url("compendium-export")
    got = {
        kind: gm.get(url, {"table": "items", "format": kind}).content for kind in ("csv", "xlsx")
    }

    cells = [cell for row in csv.reader(StringIO(got["csv"].decode("utf-8-sig"))) for cell in row]
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    sheet = openpyxl.load_workbook(BytesIO(got["xlsx"]))["Items"]
    assert [cell.data_type for cell in sheet["A"] if cell.value in texts] == ["s"] * len(texts)
    for kind, data in got.items():
        plan = Plan.of(table.gm, files.read(f"items.{kind}", BytesIO(data)), None)
        assert (plan.problems, plan.changes) == ([], [])
    assert client_for(table.sam.user).get(url, {"format": "csv"}).status_code == 404


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("big.csv", lambda: b"a" * (files.MOST_BYTES + 1), "over 700 kB"),
        ("empty.csv", lambda: b" \n", "is empty"),
        ("old.xls", lambda: b"\xd0\xcf\x11\xe0", "Only CSV and XLSX"),
        ("picture.csv", lambda: b"\x89PNG\r\n\x1a\n\0\0", "it is not text"),
        ("book.csv", lambda: workbook(["Name"]), "it is not text"),
        ("text.xlsx", CLEAN.encode, "not a workbook"),
        ("other.xlsx", lambda: zipped(readme="Hello"), "not a workbook"),
        ("bomb.xlsx", lambda: zipped(sheet=b"0" * (files.MOST_UNPACKED + 1)), "unpacks to over"),
        ("long.xlsx", lambda: workbook(["Name"], *[[]] * files.MOST_ROWS, ["A"]), "2,000 rows"),
        ("wide.xlsx", lambda: workbook(list(range(101))), "100 columns"),
        ("sum.xlsx", lambda: workbook(["Name", "Price"], ["A", "=1+1"]), "B2: its formula"),
        ("date.xlsx", lambda: workbook(["Name"], [date(2026, 1, 2)]), "A2 has become a date"),
    ],
)
def test_a_file_past_a_limit_or_not_what_it_claims_is_refused_with_the_cause(name, make, cause):
    with pytest.raises(Refused, match=cause):
        files.read(name, BytesIO(make()))


def test_thousands_are_read_wherever_they_cannot_be_a_fraction():
    price, worth = Column(Item._meta.get_field("price")), Column(Currency._meta.get_field("worth"))

    assert [price.value(text) for text in ("1,250", "1 250", "1.250.000")] == ["1250"] * 2 + [
        "1250000"
    ]
    assert [worth.value(text) for text in ("1,250.5", "1.250,5", "1.250")] == ["1250.5"] * 2 + [
        "1.250"
    ]
