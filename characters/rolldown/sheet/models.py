from django.db import models
from django.db.models import F, Q

from campaigns.core.models import Record, Tracked
from campaigns.core.visibility import AudienceField
from dice.steps import EXHAUSTED, LADDER, step

from . import rules

SIZES = [(size, f"d{size}" if size else "exhausted") for size in LADDER]


class Actor(Tracked):
    """The stat block of anything that rolls. It may be more secret than its record."""

    record = models.OneToOneField(Record, models.CASCADE, related_name="actor")
    audience = AudienceField(editable=False)

    seen_by = "audience"
    topic = "pools"

    class Meta(Tracked.Meta):
        verbose_name = "stat block"

    def __str__(self) -> str:
        return self.record.name


class Pool(Tracked):
    actor = models.ForeignKey(Actor, models.CASCADE, related_name="pools")
    kind = models.CharField(max_length=15, choices=[(k.value, k.title()) for k in rules.Kind])
    name = models.CharField(max_length=60)
    count = models.PositiveSmallIntegerField("number of dice")
    maximum = models.PositiveSmallIntegerField("best die", choices=SIZES[1:])
    size = models.PositiveSmallIntegerField("die", choices=SIZES)
    consumable = models.BooleanField(default=False)
    rechargeable = models.BooleanField(default=False)
    momentum = models.BooleanField(default=False)
    uses = models.PositiveIntegerField("successful uses", default=0)

    seen_by = "actor__audience"
    topic = "pools"

    class Meta(Tracked.Meta):
        constraints = [
            models.CheckConstraint(
                condition=Q(count__range=(1, rules.MOST_DICE)),
                name="pool_count_in_range",
                violation_error_message=f"One source holds 1 to {rules.MOST_DICE} dice.",
            ),
            models.CheckConstraint(
                condition=Q(size__in=LADDER, maximum__in=LADDER[1:]), name="pool_on_the_ladder"
            ),
            models.CheckConstraint(
                condition=Q(size__lte=F("maximum")),
                name="pool_within_maximum",
                violation_error_message="A die cannot be larger than it is at its best.",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def source(self) -> rules.Source:
        dice = self.count, self.size, self.maximum
        nature = self.consumable, self.rechargeable, self.momentum
        return rules.Source(self.key, self.name, rules.Kind(self.kind), *dice, *nature)

    def step(self, by: int) -> None:
        """Deplete or recover. What is spent comes off the sheet."""
        self.size = self.source.stepped(by).size
        self.archived |= self.source.spent
        self.save()

    def damage(self, steps: int) -> None:
        """GEAR-3: lower the best die for good. Below d4 the thing is destroyed."""
        best = step(self.maximum, -steps)
        self.size, self.maximum = min(self.size, best), best or self.maximum
        self.archived |= best == EXHAUSTED
        self.save()
