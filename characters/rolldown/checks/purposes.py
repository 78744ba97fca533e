"""What a check can be for. A chapter registers a purpose, and then calls for checks with it.

@purpose("notice")
def notice_settled(ctx, check):
    watch = Watch.objects.get(room=ctx.room, key=check.subject)
    watch.surprised = not check.result.succeeded
    watch.save()

call_for(ctx, [sentry], purpose="notice", subject=watch.key, stat="Wits", target=7)
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from campaigns.core.context import Context
from characters.rolldown.sheet.models import Actor
from characters.rolldown.sheet.rules import Source

from .rules import Hand

if TYPE_CHECKING:
    from .models import Check

Settle = Callable[[Context, "Check"], None]


@dataclass(frozen=True)
class Resistance:
    """R18: who is called on to roll against a check, and what their own checks are for."""

    actors: Sequence[Actor] = ()
    stat: str = ""
    purpose: str = ""


@dataclass(frozen=True)
class Purpose:
    # Runs inside Apply, after the check's own bookkeeping, so one Undo takes back both.
    settle: Settle
    # Says on the result, before Apply, what this grouping will do.
    foretell: Callable[["Check"], str] = lambda check: ""
    # R7: `settle` deals with a botch, in place of the extra step. This gives what it may cost, by
    # key. The roller chooses one on the result, and `settle` finds it in `details["setback"]`.
    setbacks: Callable[["Check"], dict[str, str]] | None = None
    # XP-10: whether a success counts as a use of the skill.
    practice: bool = True
    # Adds the dice that come with the purpose, for the roll and its odds alike.
    dress: Callable[["Check", Hand], Hand] = lambda check, hand: hand
    # Gives a test of which sources the roll screen offers, and suggests.
    suits: Callable[["Check"], Callable[[Source], bool]] = lambda check: bool
    # Refuses a pool that does not suit the purpose. A GM may override it.
    require: Callable[["Check", Hand], None] = lambda check, hand: None
    # Asked as the dice are thrown. `settle` then reads the outcome from `Check.nets`.
    resisted: Callable[["Check"], Resistance] = lambda check: Resistance()
    # A first pool from a sheet. With it, the last pool is remembered and offered in one tap.
    guess: Callable[[Sequence[Source]], list[Source]] | None = None


def no_choice(check: "Check") -> dict[str, str]:
    """The `setbacks` of a purpose whose botch asks nothing of the roller."""
    return {}


PURPOSES = {"": Purpose(lambda ctx, check: None)}


def purpose(key: str, **traits: Any) -> Callable[[Settle], Settle]:
    """Checks store the `key`, so never rename one. The `traits` are `Purpose`'s other fields."""

    def register(settle: Settle) -> Settle:
        if key in PURPOSES:
            raise TypeError(f"Two purposes are called {key}.")
        PURPOSES[key] = Purpose(settle, **traits)
        return settle

    return register
