from functools import cached_property
from typing import Any

from django import forms
from django.db.models import Q

from campaigns.core.forms import CommandForm, Pick, Ref

from .models import STANDING, Faction, Part


class Switch(forms.BooleanField):
    def __init__(self, label: str = "", **kwargs: Any) -> None:
        super().__init__(label=label, required=False, **kwargs)


class OtherFaction(Pick):
    """Any standing faction but the one that a `FactionForm` is about."""

    def __init__(self, label: str, empty_label: str | None = None, **kwargs: Any) -> None:
        initial = None if empty_label is None else ""
        super().__init__(
            Faction, STANDING, label=label, empty_label=empty_label, initial=initial, **kwargs
        )


class FactionForm(CommandForm):
    """A form about one faction, which offers only that faction's parts."""

    faction = Ref(Faction, STANDING)

    @cached_property
    def owner(self) -> Faction | None:
        faction: Faction | None = self.subject("faction")
        return faction

    def prepare(self) -> None:
        for name, field in self.fields.items():
            if isinstance(field, OtherFaction) and self.owner:
                self.narrow(name, ~Q(pk=self.owner.pk))
            elif isinstance(field, Ref) and issubclass(field.model, Part):
                self.narrow(name, Q(faction=self.owner))


class LeadersForm(FactionForm):
    """For the GM and the players who lead it. To anyone else the faction is not there."""

    def prepare(self) -> None:
        self.narrow("faction", Q(pk__in=Faction.led_by(self.seat)))
        super().prepare()


class RevealForm(CommandForm):
    faction = Ref(Faction)
    known = Switch()
