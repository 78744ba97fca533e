from collections.abc import Callable

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def refuse_nul_in_address(get_response: View) -> View:
    """PostgreSQL cannot even compare text that holds a NUL. Forms check posted fields."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "%00" in request.get_full_path():
            raise BadRequest("The address holds a NUL character.")
        return get_response(request)

    return middleware
