from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from campaigns.seating import links


class Command(BaseCommand):
    help = "Print a single-use link that signs in as the server's owner."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(settings.PUBLIC_URL + links.owner_link())
        if not settings.PUBLIC_URL:
            self.stderr.write("Put the server's address before it, such as http://localhost:8000")
