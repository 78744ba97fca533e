from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from campaigns.core.models import Role, Seat
from campaigns.seating import links


class Command(BaseCommand):
    help = "Print a single-use link that signs in as the server's owner."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--campaign", metavar="NAME", help="print a link to that campaign's GM seat instead"
        )

    def handle(self, *args: Any, campaign: str | None, **options: Any) -> None:
        path = links.seat_link(gm_seat(campaign)) if campaign else links.owner_link()
        self.stdout.write(settings.PUBLIC_URL + path)
        if not settings.PUBLIC_URL:
            self.stderr.write("Put the server's address before it, such as http://localhost:8000")


def gm_seat(wanted: str) -> Seat:
    seats = Seat.objects.filter(role=Role.GM).select_related("room__campaign")
    found = [s for s in seats if wanted.casefold() in (str(s.room).casefold(), s.room.key)]
    if len(found) != 1:
        known = "".join(f"\n  {seat.room.key}  {seat.room}" for seat in found or seats)
        raise CommandError(f"{len(found)} campaigns are called “{wanted}”. Give a key:{known}")
    return found[0]
