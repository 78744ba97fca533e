"""What magic's forms share: whose spellbook, how far, and at whom."""

from typing import Any, cast

from django import forms
from django.db.models import Q

from campaigns.core.forms import Chips, CommandForm, Pick, Picks
from campaigns.core.models import Record
from characters.party.models import Character
from characters.rolldown.combat import fights
from characters.rolldown.combat.models import Side
from characters.rolldown.sheet.forms import SheetForm
from characters.rolldown.sheet.models import IN_PARTY, Actor

from .rules.spells import DOUBLING, Aim, Block

STATTED_ENEMY = Q(block__simplified=False, record__archived=False)


class CasterForm(SheetForm):
    """It asks whose spellbook, unless it was opened from one."""

    creatures = False  # Whether the GM's statted creatures are offered too.

    actor = Pick(Actor, IN_PARTY | STATTED_ENEMY, label="For")  # type: ignore[assignment]

    def prepare(self) -> None:
        if not self.creatures:
            self.narrow("actor", IN_PARTY & Q(record__in=Character.played_by(self.seat)))
        if self.owner and (not self.is_bound or self.choices("actor").count() == 1):
            self.fields["actor"].widget = forms.HiddenInput()
        if self.owner and "spell" in self.fields:
            known = self.owner.spells.filter(archived=False).values("name")
            new = self.choices("spell").exclude(name__in=known)
            self.initial.setdefault("spell", new.order_by("complexity", "folded").first())
        super().prepare()


def doublings_field(block: Block | None) -> Chips:
    """MAG-8."""
    choices = [
        (n, block.stretched(n) + (f", target +{DOUBLING * n}" if n else ""))
        for n in range(3)
        if block and block.can_stretch
    ]
    shown: dict[str, Any] = {"initial": 0} if choices else {"widget": forms.HiddenInput}
    return Chips(label="Range", choices=choices, coerce=int, required=False, **shown)


class Aiming(CommandForm):
    """Targets are named by their records, since an enemy's stat block may be a secret."""

    victim = Pick(Record, label="On", empty_label="Someone else", initial="")
    others = Picks(Record, label="And, if it reaches them", required=False)

    def take_aim(self, caster: Actor, block: Block) -> None:
        """Offer everyone in the fight, or else the party, and start from the likely ones."""
        fight = fights.current(self.seat)
        sides = {actor.record_id: Side.PARTY.value for actor in Actor.in_play(self.seat)}
        for each in fight.order() if fight else ():
            if each.down != "defeated":
                sides[each.actor.record_id] = each.side
        own, hostile = sides.get(caster.record_id, Side.PARTY), block.aim == Aim.FOES
        if hostile:
            sides.pop(caster.record_id, None)
        else:
            sides[caster.record_id] = own
        likely = [pk for pk, side in sides.items() if (side != own) == hostile]
        for name in ("victim", "others"):
            self.narrow(name, Q(pk__in=sides if block.aim != Aim.NOBODY else ()))
            field = cast(Pick, self.fields[name])
            field.queryset = self.choices(name).order_by("pk")
        if block.is_area:
            self.narrow("victim", Q(pk=None))
            self.fields["others"].label = "On"
            self.initial["others"] = list(self.choices("others").filter(pk__in=likely))
        else:
            first = likely[:1] if hostile else [caster.record_id]
            self.initial["victim"] = self.choices("victim").filter(pk__in=first).first() or ""
        if block.most_targets == 1:
            self.narrow("others", Q(pk=None))

    def aimed(self) -> list[Record]:
        named = [self.so_far("victim"), *self.so_far("others")]
        return list(dict.fromkeys(filter(None, named)))
