"""Files, which a command's form does not carry. Neither view changes anything."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from campaigns.core.models import Seat
from campaigns.core.refusal import Refused
from campaigns.core.runner import COMMANDS
from campaigns.core.views.access import allow, seated
from campaigns.core.views.commands import sheet
from characters.rolldown import game

from .spreadsheets import files
from .spreadsheets.columns import exported
from .tables import TABLES, in_order

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FORMATS = {"xlsx": (files.write_xlsx, XLSX), "csv": (files.write_csv, "text/csv; charset=utf-8")}


@require_safe
@seated
def export(request: HttpRequest, seat: Seat) -> HttpResponse:
    key, kind = request.GET.get("table", ""), request.GET.get("format", "")
    allow(game.gm(seat) and kind in FORMATS and (not key or key in TABLES))
    tables = [TABLES[key]] if key else in_order()
    write, content_type = FORMATS[kind]
    written = write({table.title: exported(table.model, seat) for table in tables})
    name = f"{slugify(str(seat.room)) or 'campaign'}-{key or 'compendium'}.{kind}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(written, content_type, headers=headers)


@require_POST
@seated
def upload(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Open the import's form on a file's rows."""
    allow(game.gm(seat))
    try:
        if (file := request.FILES.get("file")) is None:
            raise Refused("Choose a file first.")
        rows = files.read(file.name or "", file)
    except Refused as refusal:
        problems = {"problems": [str(refusal)]}
        return render(request, "ui/problems.html", problems, status=HTTPStatus.UNPROCESSABLE_ENTITY)
    spec = COMMANDS["compendium_import"]
    initial = {"rows": rows, "table": request.POST.get("table", "")}
    return sheet(request, seat, spec, form=spec.form(seat=seat, initial=initial))
