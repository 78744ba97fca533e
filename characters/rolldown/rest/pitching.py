"""Making camp, which the GM does by hand and a journey does each evening."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q

import dice
from campaigns.core.context import Context
from campaigns.core.refusal import Refused
from characters.rolldown.sheet.models import Actor
from characters.rolldown.sheet.rules import unconscious

from .models import UNDER_WAY, Camper, EncounterDie, LongRest, Omen
from .rules import night

WOKEN = Q(at_ease=True, rest__over=True)


def require_no_camp(ctx: Context) -> None:
    if LongRest.visible_to(ctx.seat).filter(UNDER_WAY).exists():
        raise Refused("The party is in camp already.")


def usual_keepers(actors: Sequence[Actor]) -> list[Actor | None]:
    return night.rota([actor for actor in actors if not unconscious(actor.sources)])


def roll_encounters(ctx: Context, maximum: int, times: int, rng: dice.Rng) -> list[night.Omen]:
    # Not through the seat: a player's roll can be what brings a journey's day to its evening.
    die = EncounterDie.objects.filter(room=ctx.room).first() or EncounterDie()
    if die.maximum != maximum:
        die.size = die.maximum = maximum
    omens, die.size = night.roll_night(die.size, maximum, rng, times)
    die.save()
    return omens


def pitch(
    ctx: Context,
    actors: Sequence[Actor],
    keepers: Sequence[Actor | None],
    omens: Sequence[night.Omen],
    planned: int | None = None,
    **terms: Any,
) -> LongRest:
    """A night with no `omens` has no watches."""
    put_to_work(ctx, Q(actor__in=actors))
    rest = LongRest.objects.create(**terms)
    for actor in actors:
        rest.campers.create(actor=actor)
    for shift, (keeper, omen) in enumerate(zip(keepers, omens, strict=False)):
        if keeper and keeper not in actors:
            raise Refused(f"{keeper} is not resting here. Give that watch to someone else.")
        watch = rest.watches.create(shift=shift, keeper=keeper)
        event = omen.event or shift == planned
        Omen.objects.create(watch=watch, size=omen.size, face=omen.face, event=event)
    return rest


def put_to_work(ctx: Context, who: Q) -> None:
    for camper in Camper.visible_to(ctx.seat).filter(WOKEN, who):
        camper.at_ease = False
        camper.save()
