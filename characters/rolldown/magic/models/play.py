"""Magic in play: spellbooks, study, channelling, and what a spell leaves standing."""

from functools import cached_property

import msgspec
from django.db import models
from django.db.models import F, Q

from campaigns.clocks.models import Clock
from campaigns.core.models import Seat, Tracked
from campaigns.core.visibility import EVERYONE
from characters.rolldown.checks import declaring
from characters.rolldown.combat.models.fights import plays
from characters.rolldown.magic.rules import learning
from characters.rolldown.magic.rules.spells import Block, ailing, best_pool
from characters.rolldown.sheet.models import SIZES, Actor, Pool
from characters.rolldown.sheet.rules import Source, written

TOPIC = "spells"
CAST, CHANNEL = "cast", "channel"  # Purposes, whose subject is a known spell.
LEARNED = Q(learned=True, actor__record__archived=False)
MILESTONE = Q(casts__gte=F("milestone")) & (Q(complexity__gt=1) | Q(minimum__gt=1))


class Known(Tracked):
    """A page of one caster's spellbook. Its block is a copy, which the compendium cannot change."""

    actor = models.ForeignKey(Actor, models.CASCADE, related_name="spells")
    name = models.CharField(max_length=60)
    copy = models.JSONField()
    note = models.CharField(max_length=200, blank=True)
    learned = models.BooleanField(default=True)
    # These two fall with mastery (MAG-7).
    complexity = models.PositiveSmallIntegerField()
    minimum = models.PositiveSmallIntegerField("minimum groups")
    casts = models.PositiveIntegerField("casts under pressure", default=0)
    milestone = models.PositiveIntegerField("next milestone", default=learning.FIRST_MILESTONE)

    seen_by = "actor__audience"
    topic = TOPIC

    class Meta(Tracked.Meta):
        verbose_name = "known spell"
        constraints = [
            models.UniqueConstraint(
                fields=["actor", "name"],
                condition=Q(archived=False),
                name="spell_known_once",
                violation_error_message="That spellbook has a spell of that name already.",
            ),
            models.CheckConstraint(condition=Q(complexity__gte=1), name="spell_is_not_free"),
        ]

    def __str__(self) -> str:
        return self.name

    @cached_property
    def block(self) -> Block:
        return msgspec.convert(self.copy, Block)

    def write(self, block: Block) -> None:
        self.copy, self.block = msgspec.to_builtins(block), block

    def last_pool(self) -> dict[str, int]:
        """What it was last cast with, as `declaring.habit` remembers it."""
        last = self.actor.checks.filter(purpose__in=[CAST, CHANNEL], subject=self.key).last()
        return declaring.habit(last.result.hand) if last else {}

    def usual_pool(self) -> list[str]:
        """The last pool. Any slot that it no longer fills gets the best that suits."""
        best = best_pool(filter(self.block.suits, self.actor.sources))
        return [*self.last_pool(), *(source.key for source in best)]

    @property
    def has_milestone(self) -> bool:
        return self.casts >= self.milestone and max(self.complexity, self.minimum) > 1

    def answers_to(self, seat: Seat) -> bool:
        return plays(seat, self.actor)


class Study(Tracked):
    """MAG-3. It outlasts the learning, since the day's work is still spent."""

    known = models.OneToOneField(Known, models.CASCADE, related_name="study")
    clock = models.OneToOneField(Clock, models.CASCADE, related_name="+")
    tome = models.ForeignKey(Pool, models.SET_NULL, null=True, blank=True, related_name="+")
    archaic = models.BooleanField(default=False)
    teacher = models.ForeignKey(Pool, models.SET_NULL, null=True, blank=True, related_name="+")
    fee = models.PositiveIntegerField("fee for a session", default=0)
    spares_tome = models.BooleanField("the teacher takes the tome's wear", default=True)
    rests_due = models.PositiveSmallIntegerField("long rests before the next session", default=0)
    miscast = models.BooleanField("a miscast waits for the GM", default=False)

    seen_by = "known__actor__audience"
    topic = TOPIC

    class Meta(Tracked.Meta):
        verbose_name_plural = "studies"

    def __str__(self) -> str:
        return f"{self.known.actor}'s study of {self.known}"

    def _to_hand(self, pool: Pool | None) -> Pool | None:
        """MAG-4: an exhausted tome is no use until it is repaired, nor one that was given away."""
        usable = pool and pool.size and not pool.archived and pool.actor_id == self.known.actor_id
        return pool if usable else None

    @property
    def book(self) -> Pool | None:
        return self._to_hand(self.tome)

    @property
    def tutor(self) -> Pool | None:
        return self._to_hand(self.teacher)

    @property
    def target(self) -> int:
        taught, archaic = bool(self.tutor), bool(self.book) and self.archaic
        return learning.study_target(self.known.block.complexity, taught=taught, archaic=archaic)

    @property
    def price(self) -> int:
        return self.fee if self.tutor else 0


class Channel(Tracked):
    """MAG-9: a spell on its way. It is archived when it finishes or breaks."""

    known = models.ForeignKey(Known, models.CASCADE, related_name="channels")
    caster = models.ForeignKey(Actor, models.CASCADE, related_name="+")
    clock = models.OneToOneField(Clock, models.CASCADE, related_name="+")
    target = models.PositiveSmallIntegerField()
    targets = models.JSONField(default=list)  # The keys of their records.
    counts = models.BooleanField("counts toward mastery")
    fed = models.BooleanField("has been rolled for this round", default=True)

    seen_by = EVERYONE  # So that anyone may try to interrupt it.
    topic = TOPIC

    class Meta(Tracked.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["caster"], condition=Q(archived=False), name="one_channel_at_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.caster}'s {self.known}"


class Healing(Tracked):
    """Steps of healing that wait for a character's player to say which stat they go to."""

    actor = models.ForeignKey(Actor, models.CASCADE, related_name="+")
    steps = models.PositiveSmallIntegerField()
    splits = models.BooleanField()  # They go one at a time, and not all to one stat.

    seen_by = "actor__audience"
    topic = TOPIC

    def __str__(self) -> str:
        return f"{self.actor}'s healing"

    @property
    def choices(self) -> list[Source]:
        return ailing(self.actor.sources)

    def answers_to(self, seat: Seat) -> bool:
        return plays(seat, self.actor)


class Working(Tracked):
    """What a spell leaves until the scene ends: a buff, a summoned creature or a wall (MAG-11)."""

    known = models.ForeignKey(Known, models.CASCADE, related_name="workings")
    name = models.CharField(max_length=80)
    buff = models.ForeignKey(Pool, models.CASCADE, null=True, related_name="+")
    reflects = models.PositiveSmallIntegerField(default=0)
    summons = models.CharField(max_length=60, blank=True)  # A name in the bestiary.
    creature = models.ForeignKey(Actor, models.CASCADE, null=True, related_name="+")
    # A wall's integrity. One with no dice stands until the GM says otherwise.
    count = models.PositiveSmallIntegerField("number of dice", default=0)
    size = models.PositiveSmallIntegerField("die", choices=SIZES, default=0)

    seen_by = EVERYONE
    topic = TOPIC

    def __str__(self) -> str:
        return self.name

    @property
    def integrity(self) -> str:
        return written(self.count, self.size) if self.count else ""
