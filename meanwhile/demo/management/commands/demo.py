import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from campaigns.seating import links
from meanwhile.demo.samples import add_samples


class Command(BaseCommand):
    help = "Add a sample campaign for each RPG, with the server's owner as its GM."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print seat links as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        stages = add_samples(links.owner())
        if not options["json"]:
            for stage in stages:
                self.stdout.write(f"Added {stage.gm.room} ({stage.gm.room.rules.name}).")
            self.stdout.write("They are on the owner's home page. Start Meanwhile to play them.")
            return
        campaigns = [
            {
                "name": str(stage.gm.room),
                "game": stage.gm.room.game,
                "gm": links.seat_link(stage.gm),
                "players": [links.seat_link(seat) for seat in stage.players],
                "secrets": stage.secrets,
            }
            for stage in stages
        ]
        self.stdout.write(json.dumps({"campaigns": campaigns}))
