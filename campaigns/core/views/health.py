from http import HTTPStatus

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from campaigns.core.models import Room


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Room.objects.exists()
    except DatabaseError:
        status = HTTPStatus.SERVICE_UNAVAILABLE
        return HttpResponse("The database does not answer.\n", "text/plain", status)
    return HttpResponse("ok\n", "text/plain")
