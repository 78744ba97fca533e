from typing import Self

from django.db import models
from django.db.models import F, Q

from campaigns.core.models import Seat, Tracked
from campaigns.core.visibility import EVERYONE
from characters.rolldown.sheet.models import Actor
from characters.rolldown.sheet.rules import read_dice

from . import rules

UNDER_WAY = Q(over=False)
CURRENT = Q(debate__over=False)
MOST_POSITIONS, MOST_SPEAKERS, MOST_REACH, MOST_ROUNDS, MOST_STRENGTH = 6, 12, 10, 20, 99


class OnTheFloor(Tracked):
    """Everything in a debate is said aloud."""

    seen_by = EVERYONE
    topic = "debates"

    class Meta(Tracked.Meta):
        abstract = True


class Debate(OnTheFloor):
    """SOC-2."""

    question = models.CharField(max_length=120)
    rounds = models.PositiveSmallIntegerField()
    round = models.PositiveSmallIntegerField(default=1)
    reach = models.PositiveSmallIntegerField("steps to each end of the track")
    disposition = models.SmallIntegerField("starting disposition", default=0)
    target = models.PositiveSmallIntegerField(default=7)
    minimum = models.PositiveSmallIntegerField(default=1)
    over = models.BooleanField(default=False)

    class Meta(OnTheFloor.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["room"], condition=UNDER_WAY, name="one_debate_at_once"
            ),
            models.CheckConstraint(
                condition=Q(disposition__range=(-F("reach"), F("reach"))),
                name="disposition_on_the_track",
                violation_error_message="The starting disposition must be on the track.",
            ),
            models.CheckConstraint(
                condition=Q(round__range=(1, F("rounds"))),
                name="debate_round_in_range",
                violation_error_message="A debate cannot have fewer rounds than it has had.",
            ),
        ]

    def __str__(self) -> str:
        return "the debate"

    @classmethod
    def under_way(cls, seat: Seat) -> Self | None:
        return cls.visible_to(seat).filter(UNDER_WAY).first()

    def lineup(self) -> list["Speaker"]:
        """A character who retires holds nobody up."""
        present = self.speakers.filter(archived=False).exclude(actor__record__archived=True)
        related = present.select_related("position", "actor__record__as_character")
        return list(related.order_by("place", "pk"))


class Position(OnTheFloor):
    """An outcome that someone wants. The first two are the ends of the track."""

    debate = models.ForeignKey(Debate, models.CASCADE, related_name="positions")
    name = models.CharField("outcome", max_length=80)

    def __str__(self) -> str:
        return self.name


class Speaker(OnTheFloor):
    """A character, who rolls, or one of the GM's voices, who is rolled against."""

    debate = models.ForeignKey(Debate, models.CASCADE, related_name="speakers")
    position = models.ForeignKey(Position, models.CASCADE, related_name="+")
    actor = models.ForeignKey(Actor, models.CASCADE, null=True, related_name="+")
    name = models.CharField(max_length=80)
    place = models.PositiveSmallIntegerField("place in the order")
    spoken = models.BooleanField("has spoken this round", default=False)
    initiative = models.JSONField(default=list)  # From `turns.rank`, if it was rolled.

    class Meta(OnTheFloor.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["debate", "actor"], condition=Q(archived=False), name="speaks_once"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def answers_to(self, seat: Seat) -> bool:
        return seat.is_gm or bool(self.actor and self.actor.record.as_character.answers_to(seat))


class Argument(OnTheFloor):
    debate = models.ForeignKey(Debate, models.CASCADE, related_name="arguments")
    position = models.ForeignKey(Position, models.CASCADE, related_name="+")
    text = models.CharField("argument", max_length=200)
    strength = models.PositiveSmallIntegerField()
    by = models.CharField(max_length=80)

    def __str__(self) -> str:
        return f"“{self.text}”"


class Claim(OnTheFloor):
    """SOC-7: what one of the GM's voices is saying. It is archived once it has been answered."""

    debate = models.ForeignKey(Debate, models.CASCADE, related_name="claims")
    speaker = models.ForeignKey(Speaker, models.CASCADE, related_name="+")
    argument = models.ForeignKey(Argument, models.CASCADE, null=True, related_name="+")
    text = models.CharField(max_length=200, blank=True)
    target = models.PositiveSmallIntegerField()
    minimum = models.PositiveSmallIntegerField("greatest strength")

    class Meta(OnTheFloor.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["debate"], condition=Q(archived=False), name="one_claim_at_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.speaker}'s point"


class Evidence(OnTheFloor):
    class State(models.TextChoices):
        OFFERED = "offered"  # It comes with a claim that has not been answered.
        DISPUTED = "disputed"  # Its `judge`, or else the GM, says whether it enters.
        IN_PLAY = "in_play"

    debate = models.ForeignKey(Debate, models.CASCADE, related_name="evidence")
    position = models.ForeignKey(Position, models.CASCADE, related_name="+", verbose_name="favours")
    name = models.CharField(max_length=60)
    dice = models.CharField(max_length=5)  # Like "2d6".
    relevant = models.BooleanField("bears on the next roll", default=True)
    state = models.CharField(max_length=10, choices=State, default=State.IN_PLAY)
    judge = models.ForeignKey(Speaker, models.CASCADE, null=True, related_name="+")

    class Meta(OnTheFloor.Meta):
        verbose_name_plural = "evidence"

    def __str__(self) -> str:
        return self.name

    @property
    def weight(self) -> rules.Dice:
        return read_dice(self.dice)

    def answers_to(self, seat: Seat) -> bool:
        return self.judge.answers_to(seat) if self.judge else seat.is_gm


def move_of(speaker: Speaker, argument: Argument | None) -> rules.Move:
    """A speaker bolsters their own side's arguments, and weakens anyone else's."""
    if argument is None:
        return rules.Move.ARGUE
    ours = argument.position_id == speaker.position_id
    return rules.Move.BOLSTER if ours else rules.Move.WEAKEN
