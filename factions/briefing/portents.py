"""Accepting is not revealing: the players get a portent only when the GM lets it out."""

from typing import Any

from django.db.models import Q

from campaigns.core import permissions
from campaigns.core.context import Context
from campaigns.core.editing import edit
from campaigns.core.forms import EditForm, Prose, Ref, about
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.visibility import GM

from . import review
from .edition import Edition
from .models import Draft, Portent

UNREVEALED = Q(audience=GM)


@command("Reveal a portent", about(portent=Ref(Portent, UNREVEALED)), permissions.gm)
def portent_reveal(ctx: Context, *, portent: Portent) -> None:
    review.reveal(ctx, portent)


@command("Reveal a turn's headline portents", about(draft=Draft), permissions.gm)
def portents_reveal(ctx: Context, *, draft: Draft) -> None:
    """Only those that the GM has had in front of them."""
    if not (portents := Edition(draft).unrevealed):
        raise Refused("Every portent in those headlines is out already.")
    for portent in portents:
        review.reveal(ctx, portent)


class PortentEditForm(EditForm):
    portent = Ref(Portent, UNREVEALED)
    text = Prose("What the players notice", 500)


@command("Reword a portent", PortentEditForm, permissions.gm)
def portent_edit(ctx: Context, *, portent: Portent, changes: dict[str, Any]) -> None:
    edit(ctx, portent, changes)
