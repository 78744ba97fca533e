from typing import Any

from django.db.models import Q

from campaigns.core import permissions
from campaigns.core.context import Context
from campaigns.core.editing import edit, put_away
from campaigns.core.facts import Fact
from campaigns.core.forms import CommandForm, EditForm, Line, Pick, Ref, about
from campaigns.core.models import Record, Role, Seat
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE

from .models import Character


class CharacterJoined(Fact):
    topics = ("party",)
    icon = "user-plus"

    name: str

    def sentence(self) -> str:
        return f"brought {self.name} into the story"


class CharacterForm(CommandForm):
    """Each game's form for a new character adds its sheet to this."""

    submit = "Create the character"

    name = Line("Name", 80, "Robin Vale")
    concept = Line("In a few words", 120, "A courier who reads the post", required=False)
    player = Pick(Seat, Q(role=Role.PLAYER), label="Played by", empty_label="The GM", initial="")

    def prepare(self) -> None:
        if not self.seat.is_gm:
            del self.fields["player"]


def bring_in(ctx: Context, name: str, concept: str, player: Seat | None) -> Character:
    character = Character.objects.create(
        name=name, concept=concept, player=player if ctx.seat.is_gm else ctx.seat, audience=EVERYONE
    )
    ctx.announce(CharacterJoined(name), EVERYONE)
    return character


def require_control(seat: Seat, holder: Record) -> None:
    """Players act for their own characters. Everything else that has a sheet is the GM's."""
    if not (seat.is_gm or Character.played_by(seat).filter(pk=holder.pk).exists()):
        raise Refused(f"{holder} is not yours to play.")


class CharacterEditForm(EditForm, CharacterForm):
    submit = "Save"
    removal = "character_retire"
    field_order = ["character"]

    character = Ref(Character)


@command("Change a character", CharacterEditForm, permissions.playing)
def character_edit(ctx: Context, *, character: Character, changes: dict[str, Any]) -> None:
    require_control(ctx.seat, character)
    edit(ctx, character, changes)


@command("Put a character away", about(character=Character), permissions.gm)
def character_retire(ctx: Context, *, character: Character) -> None:
    put_away(ctx, character)
