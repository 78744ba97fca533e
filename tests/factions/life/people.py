from campaigns.core.visibility import EVERYONE
from characters.party.models import Character
from characters.rolldown.sheet.commands import give
from characters.rolldown.sheet.models import Actor
from characters.rolldown.sheet.rules import Kind


def envoy(table):
    """Sam's character, with the dice that she has in the book's request for aid."""
    with table.arranging():
        character = Character.objects.create(name="Mira", player=table.sam, audience=EVERYONE)
        actor = Actor.objects.create(record=character, audience=EVERYONE)
        give(actor, Kind.STAT, "Presence", (2, 6))
        give(actor, Kind.SKILL, "Diplomacy", (1, 6))
        give(actor, Kind.RELATIONSHIP, "Militia", (1, 6))
    return actor
