from collections.abc import Iterable
from typing import Self

from django.db import models
from django.db.models import F, Q

from campaigns.core.models import Record, Seat, Tracked
from campaigns.core.visibility import AudienceField
from campaigns.schedule.models import UNDER_WAY, GameNight
from characters.party.models import Character
from dice.steps import EXHAUSTED, LADDER, step

from . import rules

SIZES = [(size, f"d{size}" if size else "exhausted") for size in LADDER]
IN_PARTY = Q(record__kind=Character._meta.label_lower, record__archived=False)


class Actor(Tracked):
    """The stat block of anything that rolls. It may be more secret than its record."""

    record = models.OneToOneField(Record, models.CASCADE, related_name="actor")
    audience = AudienceField(editable=False)
    xp = models.PositiveIntegerField("XP", default=0)
    short_rests = models.PositiveSmallIntegerField("short rests today", default=0)
    money = models.PositiveIntegerField(default=0)
    # Both in days. Half rations leave halves, which a float holds exactly.
    rations = models.FloatField(default=0)
    water = models.FloatField(default=0)

    seen_by = "audience"
    topic = "pools"

    class Meta(Tracked.Meta):
        verbose_name = "stat block"
        constraints = [
            models.CheckConstraint(
                condition=Q(rations__gte=0, water__gte=0), name="supplies_not_negative"
            )
        ]

    def __str__(self) -> str:
        return self.record.name

    @classmethod
    def party(cls, seat: Seat) -> models.QuerySet[Self]:
        """The stat blocks of the characters, and not of factions or enemies."""
        return cls.visible_to(seat).filter(IN_PARTY).select_related("record")

    @classmethod
    def in_play(cls, seat: Seat) -> models.QuerySet[Self]:
        """The party, less those whose player is away tonight and has lent them to nobody."""
        night = GameNight.visible_to(seat).filter(UNDER_WAY).first()
        if night is None:
            return cls.party(seat)
        here = night.attendances.filter(here=True).values("seat")
        played = Q(player=None) | Q(player__in=here) | Q(borrower__in=here)
        return cls.party(seat).filter(record__in=Character.objects.filter(played))

    @property
    def is_character(self) -> bool:
        return self.record.kind == Character._meta.label_lower

    @property
    def sources(self) -> list[rules.Source]:
        return [pool.source for pool in self.pools.all() if not (pool.archived or pool.kept_for)]

    @property
    def condition(self) -> str:
        return rules.condition(self.sources)

    def keys_of(self, *names: str) -> list[str]:
        """Of the usable sources with these names, in any letter case, for a suggested pool."""
        usable = {each.name.casefold(): each.key for each in self.sources if not each.exhausted}
        return [usable[name] for name in map(str.casefold, names) if name in usable]

    def get_rations_display(self) -> str:
        return f"{self.rations:g}"

    def get_water_display(self) -> str:
        return f"{self.water:g}"

    def restore(self, mended: Iterable[rules.Source]) -> list[rules.Change]:
        """Store the die sizes that a rule has worked out."""
        before, sizes = self.sources, {source.key: source.size for source in mended}
        for pool in self.pools.filter(key__in=sizes):
            if pool.size != sizes[pool.key]:
                pool.size = sizes[pool.key]
                pool.save()
        return rules.changes(before, self.sources)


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
    present = models.BooleanField("travels with the party", default=False)
    uses = models.PositiveIntegerField("successful uses", default=0)
    half_use = models.BooleanField("half a use, from assisting", default=False)
    lasting = models.BooleanField("ignores its 1s", default=False)
    growing = models.BooleanField("grows on a top face", default=False)
    knocks_out = models.BooleanField("knocks out at its worst", default=False)
    effect = models.CharField("special property", max_length=120, blank=True)
    kept_for = models.CharField(max_length=12, blank=True, editable=False)  # See `keeping`.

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
        nature = self.consumable, self.rechargeable, self.momentum, self.present
        roles = self.lasting, self.growing, self.knocks_out
        return rules.Source(self.key, self.name, rules.Kind(self.kind), *dice, *nature, *roles)

    def step(self, by: int) -> None:
        """Deplete or recover. What is spent comes off the sheet."""
        self.size = self.source.stepped(by).size
        self.archived |= self.source.spent
        self.save()

    def resize(self, size: int) -> None:
        """For dice that have no best to return to. At no size they come off the sheet."""
        self.size, self.maximum = size, size or self.maximum
        self.archived |= size == EXHAUSTED
        self.save()

    def damage(self, steps: int) -> None:
        """GEAR-3: lower the best die for good. Below d4 the thing is destroyed."""
        best = step(self.maximum, -steps)
        self.size, self.maximum = min(self.size, best), best or self.maximum
        self.archived |= best == EXHAUSTED
        self.save()


class Trait(Tracked):
    """R12: free text, with the two numbers that other rules ask about."""

    actor = models.ForeignKey(Actor, models.CASCADE, related_name="traits")
    text = models.CharField("trait", max_length=200)
    extra_actions = models.PositiveSmallIntegerField(default=0)
    extra_rest_steps = models.PositiveSmallIntegerField(default=0)

    seen_by = "actor__audience"
    topic = "pools"

    def __str__(self) -> str:
        return self.text
