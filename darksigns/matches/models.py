from django.core import signing
from django.db import models
from django.db.models import Q
from django.urls import reverse

from campaigns.core.models import Room, Seat, Tracked
from campaigns.core.visibility import EVERYONE, Audience
from darksigns import bots, engine
from darksigns.engine import runes

TOPIC = "match"
BOT_NAMES = ("Vhal", "Oszra", "Ythe", "Nuum")
LEVELS = [(level, level.title()) for level in bots.LEVELS]


def _signer() -> signing.Signer:
    return signing.Signer(salt="meanwhile.match", sep=".")


class Phase(models.TextChoices):
    GATHERING = "gathering"
    PLAYING = "playing"
    OVER = "over"
    CALLED_OFF = "called-off"


UNFINISHED = (Phase.GATHERING, Phase.PLAYING)


class Match(Tracked):
    """What anyone in the match's room may know."""

    room = models.OneToOneField(Room, models.CASCADE, related_name="match")
    # The room of the campaign that it is played in, if any.
    home = models.ForeignKey(Room, models.SET_NULL, null=True, related_name="+")
    # The same for a match and all its rematches.
    series = models.CharField(max_length=12, db_index=True)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    deck_name = models.CharField(max_length=60)
    cards = models.JSONField()  # Its deck's list, in no order.
    short = models.BooleanField(default=False)
    vigil = models.BooleanField(default=False)
    level = models.CharField(max_length=10, choices=LEVELS)  # Of the bots that fill empty chairs.
    phase = models.CharField(max_length=10, choices=Phase, default=Phase.GATHERING)
    # Copied from the game after each move, so that a list of matches replays none of them.
    to_move = models.PositiveSmallIntegerField(null=True)
    moved_at = models.DateTimeField()

    seen_by = EVERYONE
    topic = TOPIC

    class Meta(Tracked.Meta):
        verbose_name_plural = "matches"
        constraints = [
            models.CheckConstraint(
                condition=Q(phase="playing", to_move__isnull=False)
                | Q(phase__in=["gathering", "over", "called-off"], to_move=None),
                name="match_waits_only_in_play",
            )
        ]

    def __str__(self) -> str:
        taken = [chair.name for chair in self.chairs.all() if not chair.is_empty]
        return " v ".join(taken) or "An empty table"

    @classmethod
    def in_full(cls) -> models.QuerySet["Match"]:
        chairs = models.Prefetch("chairs", Chair.objects.select_related("seat"))
        return cls.objects.select_related("room").prefetch_related(chairs).order_by("-moved_at")

    @classmethod
    def of(cls, seat: Seat) -> "Match":
        return cls.in_full().get(room=seat.room_id)

    @classmethod
    def from_token(cls, token: str) -> "Match | None":
        try:
            return cls.in_full().filter(room__key=_signer().unsign(token)).first()
        except signing.BadSignature:
            return None

    @property
    def path(self) -> str:
        return reverse("table", args=[self.room.key])

    @property
    def join_path(self) -> str:
        return reverse("match-join", args=[_signer().sign(self.room.key)])

    @property
    def empty_chairs(self) -> list["Chair"]:
        gathering = self.phase == Phase.GATHERING
        return [chair for chair in self.chairs.all() if chair.is_empty and gathering]

    @property
    def waiting_on(self) -> "Chair | None":
        return next((chair for chair in self.chairs.all() if chair.number == self.to_move), None)

    @property
    def winners(self) -> list["Chair"]:
        return [chair for chair in self.chairs.all() if chair.won]

    def chair_of(self, user_id: int | None) -> "Chair | None":
        held = (chair for chair in self.chairs.all() if chair.seat)
        return next((chair for chair in held if chair.user_id == user_id), None)

    def game(self, moves: int | None = None) -> engine.Game:
        """The match as it stands, or as it stood after that many moves. It holds every secret."""
        chairs = self.chairs.all()
        start = engine.new_game(
            len(chairs),
            int(self.deal.seed, 16),
            next((chair.number for chair in chairs if chair.keeper), None),
            deck=[runes.read(card) for card in self.cards],
            short=self.short,
            vigil=self.vigil,
        )
        return engine.replay(start, self.deal.moves[:moves])


class Deal(Tracked):
    """The seed and the moves, which between them give away every card. No seat sees this row."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="deal")
    seed = models.CharField(max_length=32)
    moves = models.JSONField(default=list)

    seen_by = Audience(frozenset())
    topic = TOPIC

    def __str__(self) -> str:
        return "a deal"


class Chair(Tracked):
    """One Outsider: a person, a bot, or a bot that is minding a person's hand."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="chairs")
    number = models.PositiveSmallIntegerField()
    seat = models.OneToOneField(Seat, models.CASCADE, null=True, related_name="+")
    bot = models.CharField(max_length=10, choices=LEVELS, blank=True)
    keeper = models.BooleanField(default=False)
    won = models.BooleanField(default=False)

    seen_by = EVERYONE
    topic = TOPIC

    class Meta(Tracked.Meta):
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="chairs_are_numbered"),
            models.UniqueConstraint(fields=["match"], condition=Q(keeper=True), name="one_keeper"),
            models.CheckConstraint(condition=Q(number__lt=4), name="four_chairs_at_most"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.seat.name if self.seat else BOT_NAMES[self.number]

    @property
    def user_id(self) -> int | None:
        return self.seat.user_id if self.seat else None

    @property
    def is_empty(self) -> bool:
        return not (self.seat_id or self.bot)
