from functools import cached_property

from django.db import models
from django.db.models import Q

from campaigns.core.models import Seat, Tracked
from campaigns.core.visibility import EVERYONE
from characters.rolldown.combat.rules import damage, turns
from characters.rolldown.sheet.models import Actor
from characters.rolldown.sheet.rules import Source

from .enemies import block_of, simplified

UNDER_WAY = Q(over=False)


class Side(models.TextChoices):
    PARTY = "party", "The party"
    ENEMY = "enemy", "The enemy"


class Fight(Tracked):
    round = models.PositiveSmallIntegerField(default=0)  # 0 until everyone has initiative.
    surprised = models.CharField(max_length=5, choices=Side, blank=True)
    over = models.BooleanField(default=False)

    seen_by = EVERYONE
    topic = "fights"

    class Meta(Tracked.Meta):
        constraints = [
            models.UniqueConstraint(fields=["room"], condition=UNDER_WAY, name="one_fight_at_once")
        ]

    def __str__(self) -> str:
        return "the fight"

    def order(self) -> list["Combatant"]:
        """Everyone in it, first to act first. Those without initiative come last."""
        here = self.combatants.filter(archived=False, actor__record__archived=False)
        here = here.select_related("actor__record__as_character", "actor__block")
        return sorted(here.prefetch_related("actor__pools"), key=lambda c: (not c.rank, c.rank))


class Combatant(Tracked):
    fight = models.ForeignKey(Fight, models.CASCADE, related_name="combatants")
    actor = models.ForeignKey(Actor, models.CASCADE, related_name="+")
    side = models.CharField(max_length=5, choices=Side)
    takes_turns = models.BooleanField(default=True)  # A vehicle is there only to be hit.
    # Its pilot or its summoner, whose player assigns the damage that it takes.
    master = models.ForeignKey(Actor, models.SET_NULL, null=True, blank=True, related_name="+")
    rank = models.JSONField(default=list, blank=True)  # From `turns.rank`.
    # Both are rounds: the last in which it rolled initiative, and the last that this lost it.
    rolled_in = models.PositiveSmallIntegerField(default=0)
    lost = models.PositiveSmallIntegerField(default=0)
    # The rest begins afresh each round.
    acting = models.BooleanField(default=False)
    done = models.BooleanField("has had this round's turn", default=False)
    major = models.PositiveSmallIntegerField("major actions left", default=1)
    minor = models.PositiveSmallIntegerField("minor actions left", default=1)
    begun = models.BooleanField(default=False)  # It has spent an action, so cannot delay or reroll.

    seen_by = EVERYONE
    topic = "fights"

    class Meta(Tracked.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["fight", "actor"], condition=Q(archived=False), name="in_a_fight_once"
            ),
            models.UniqueConstraint(
                fields=["fight"], condition=Q(acting=True), name="one_turn_at_once"
            ),
        ]

    def __str__(self) -> str:
        return str(self.actor)

    def answers_to(self, seat: Seat) -> bool:
        return plays(seat, self.actor)

    def vehicle(self, order: list["Combatant"]) -> "Combatant | None":
        """What it is piloting, if that is still moving."""
        mine = (each for each in order if each.master_id == self.actor_id and not each.down)
        return next((each for each in mine if not (each.takes_turns or block_of(each.actor))), None)

    def foes(self, order: list["Combatant"]) -> list["Combatant"]:
        return [each for each in order if each.side != self.side and not each.down]

    @property
    def initiative(self) -> int | None:
        return -self.rank[0] if self.rank else None

    @cached_property
    def down(self) -> str:
        """Why it is out of the fight, in a word, or nothing."""
        if block := simplified(self.actor):
            return "defeated" if block.is_defeated else ""
        return damage.downed(self.actor.sources)

    @property
    def idle(self) -> str:
        """R14: why it has no turn in this round, or nothing."""
        now = max(self.fight.round, 1)
        if now == 1 and self.side == self.fight.surprised:
            return "surprised"
        return "too slow" if self.lost == now else ""

    @property
    def is_due(self) -> bool:
        """Whether it has a turn still to take in this round."""
        return bool(self.rank) and not (self.done or self.down or self.idle)

    @property
    def needs_initiative(self) -> bool:
        return self.takes_turns and not (self.rank or self.down)

    @property
    def may_reroll(self) -> bool:
        """CBT-2: once in each later round, before acting."""
        later = self.fight.round > max(self.rolled_in, 1)
        return later and bool(self.rank) and not (self.begun or self.done or self.down)

    @property
    def movement(self) -> int:
        return turns.movement(self.actor.sources)


class Harm(Tracked):
    """R17: steps of damage that are waiting to be assigned. It can outlast a fight."""

    victim = models.ForeignKey(Actor, models.CASCADE, related_name="+")
    chooser = models.ForeignKey(Actor, models.CASCADE, related_name="+")
    hostile = models.BooleanField()  # The chooser is the one who dealt it.
    steps = models.PositiveSmallIntegerField()
    # Pools' keys. A hidden pool's must not reach a player, so forms name one by its place here.
    eligible = models.JSONField()

    seen_by = EVERYONE
    topic = "fights"

    class Meta(Tracked.Meta):
        verbose_name = verbose_name_plural = "damage"
        constraints = [
            models.CheckConstraint(
                condition=Q(steps__gt=0) | Q(archived=True), name="harm_has_steps"
            )
        ]

    def __str__(self) -> str:
        return f"the damage to {self.victim}"

    def answers_to(self, seat: Seat) -> bool:
        return plays(seat, self.chooser)

    @property
    def choices(self) -> list[tuple[int, Source]]:
        standing = {each.key: each for each in self.victim.sources if not each.exhausted}
        return [(n, standing[key]) for n, key in enumerate(self.eligible) if key in standing]

    @property
    def suggested(self) -> list[str]:
        sources = [source for _, source in self.choices]
        return damage.spread(sources, self.steps, to_hurt=self.hostile)


def plays(seat: Seat, actor: Actor) -> bool:
    return seat.is_gm or (actor.is_character and actor.record.as_character.answers_to(seat))
