from django.db import models
from django.db.models import Q

from campaigns.core.models import Record, Recorded, Tracked
from characters.party.models import Character
from characters.reforged.acts.models import Act
from characters.reforged.loops.models import Loop
from dice import actions as action_dice

# Of Traces: those that anyone may invoke, since no one character holds them (D10, D11).
SHARED = ~Q(holder__kind=Character._meta.label_lower)


class Anchor(Recorded):
    """A person, a place or an artefact that a permanent Trace clings to (TRC-6)."""

    class Sort(models.TextChoices):
        PERSON = "person"
        PLACE = "place"
        ARTEFACT = "artefact"

    sort = models.CharField(max_length=10, choices=Sort)

    topic = "party"


class Trace(Tracked):
    """A phrase that recalls a scene. On a Loop it is a Hook or an Edge, a Call or a Bond."""

    holder = models.ForeignKey(Record, models.CASCADE, related_name="traces")
    loop = models.ForeignKey(Loop, models.CASCADE, null=True, blank=True, related_name="traces")
    phrase = models.CharField(max_length=80)
    positive = models.BooleanField()
    permanent = models.BooleanField(default=False)
    scene = models.CharField(max_length=300, blank=True)
    act = models.ForeignKey(Act, models.CASCADE, null=True, blank=True, related_name="+")
    # Who has offered Scars to keep it when the Act ends (TRC-5).
    keeper = models.ForeignKey(Character, models.SET_NULL, null=True, blank=True, related_name="+")

    seen_by = "holder__audience"
    topic = "party"

    class Meta(Tracked.Meta):
        verbose_name = "Trace"
        constraints = [
            models.CheckConstraint(
                condition=Q(loop=None) | Q(permanent=True), name="loop_traces_are_permanent"
            )
        ]

    def __str__(self) -> str:
        return f"“{self.phrase}”"

    @property
    def anchor(self) -> Record | None:
        return self.holder if self.holder.kind == Anchor._meta.label_lower else None

    @property
    def sign(self) -> action_dice.Trace:
        return "positive" if self.positive else "negative"

    @property
    def role(self) -> str:
        if self.loop is None:
            return self.sign.title()
        if self.loop.kind == Loop.Kind.GROUP:
            return "Bond" if self.positive else "Call"
        return "Edge" if self.positive else "Hook"
