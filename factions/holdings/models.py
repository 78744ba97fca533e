from typing import TYPE_CHECKING, Self

from django.db import models
from django.db.models import Prefetch, Q

from campaigns.core.models import Seat
from characters.rolldown.sheet.models import Pool
from characters.rolldown.sheet.rules import Source
from factions.roster.models import Part

from . import rules
from .rules import Sort

if TYPE_CHECKING:
    from factions.loans.models import Loan


class Holding(Part):
    """A faction's resource (FAC-2). Its name and dice are its pool's."""

    pool = models.OneToOneField(Pool, models.CASCADE, related_name="holding")
    sort = models.CharField("kind", max_length=10, choices=[(s.value, s.title()) for s in Sort])
    singular = models.BooleanField("lent only whole", default=False)
    stronghold = models.BooleanField(default=False)
    location = models.CharField(max_length=80, blank=True)
    housed_in = models.ForeignKey(
        "self", models.CASCADE, null=True, blank=True, related_name="rooms"
    )

    class Meta(Part.Meta):
        verbose_name = "resource"
        constraints = [
            models.CheckConstraint(
                condition=Q(stronghold=False, housed_in=None)
                | Q(sort="facility") & (Q(stronghold=False) | Q(housed_in=None)),
                name="strongholds_house_facilities",
                violation_error_message="Only a facility can be a stronghold, or be inside one.",
            )
        ]

    def __str__(self) -> str:
        return self.pool.name

    @classmethod
    def visible_to(cls, seat: Seat) -> models.QuerySet[Self]:
        return super().visible_to(seat).filter(pool__archived=False).select_related("pool")

    @classmethod
    def in_full(cls, seat: Seat) -> models.QuerySet[Self]:
        """With everything that the properties below read."""
        loans = Prefetch("loans__pool", Pool.objects.select_related("actor__record"))
        return cls.visible_to(seat).select_related("housed_in__pool").prefetch_related(loans)

    @property
    def loan(self) -> "Loan | None":
        return next((loan for loan in self.loans.all() if not loan.archived), None)

    @property
    def lent(self) -> rules.Lent | None:
        return loan.lent if (loan := self.loan) else None

    @property
    def housed(self) -> bool:
        """R63: false while the stronghold that it needs is exhausted or lost."""
        home = self.housed_in
        return home is None or not (home.archived or home.pool.source.exhausted)

    @property
    def at_hand(self) -> Source:
        return rules.at_hand(self.pool.source, self.lent, housed=self.housed)

    @property
    def is_spent(self) -> bool:
        return rules.is_spent(self.pool.source, self.lent)
