"""A round's life: it opens, everyone moves, the City answers, and the next is offered (DOWN-7)."""

from campaigns.core.context import Context
from campaigns.core.models import Tracked
from campaigns.core.visibility import EVERYONE
from characters.party.models import Character
from characters.reforged.acts.models import Act, current_act
from characters.reforged.group.models import group_loop
from characters.reforged.loops.models import Loop

from .facts import CityStruck, MoveMade, RoundClosed, RoundOpened
from .models import Move, Round, current_round


def open_round(ctx: Context, act: Act, number: int = 1, last_gathered: int = 0) -> None:
    Round.objects.create(act=act, number=number, last_gathered=last_gathered)
    ctx.announce(RoundOpened(number), EVERYONE)


def record(
    ctx: Context, round: Round, character: Character, kind: str, summary: str, **parts: Tracked
) -> Move:
    # Through the round's own manager, which forgets the Moves that it had prefetched.
    move = round.moves.create(character=character, kind=kind, summary=summary, **parts)
    ctx.announce(MoveMade(str(move), passing=kind == Move.Kind.PASS), character.audience)
    return move


def record_pass(ctx: Context, round: Round, character: Character) -> Move:
    return record(ctx, round, character, Move.Kind.PASS, "lets the time go by")


def refill(ctx: Context, loop: Loop) -> str:
    """DOWN-2, D12, D14: fill a Source, and for a Sleeper mend the Veil. Says what changed."""
    changes = [f"{loop.source_name} {loop.source} → {loop.source_level}"]
    if loop.source == loop.source_level:
        changes = [f"{loop.source_name} is already full"]
    loop.source = loop.source_level
    loop.save()
    veil = group_loop(ctx.seat)
    if loop.kind == Loop.Kind.SLEEPER and veil.source < veil.source_level:
        changes.append(f"Veil {veil.source} → {veil.source + 1}")
        veil.source += 1
        veil.save()
    activity = f" with “{loop.reset}”" if loop.reset else ""
    return f"Resets{activity}. {', '.join(changes)}"


def close_if_done(ctx: Context) -> None:
    """LED-2: the City moves once everyone has. A retired character holds nobody up."""
    round = current_round(ctx.seat)
    if round and round.state == Round.State.MOVING:
        party = Character.visible_to(ctx.seat)
        if party and not any(round.left_to(character) for character in party):
            close(ctx, round)


def close(ctx: Context, round: Round) -> None:
    """Unused Moves Reset the emptiest Source, or pass. They never cause a roll by themselves."""
    rolls = round.rolls
    for character in Character.visible_to(ctx.seat):
        while round.left_to(character):
            if rolls and (loop := _emptiest(ctx, character)):
                record(ctx, round, character, Move.Kind.RESET, refill(ctx, loop))
            else:
                record_pass(ctx, round, character)
    round.become(Round.State.ROLLING if rolls else Round.State.QUIET)
    ctx.announce(RoundClosed(round.key, round.number, rolls), EVERYONE)


def _emptiest(ctx: Context, character: Character) -> Loop | None:
    """The Source that lacks the most. The Sleeper's wins a tie, as it brings Veil too."""
    spent = [
        loop
        for loop in Loop.visible_to(ctx.seat).filter(holder=character)
        if loop.source < loop.source_level
    ]
    return min(
        spent,
        key=lambda loop: (loop.source - loop.source_level, loop.kind != Loop.Kind.SLEEPER),
        default=None,
    )


def carry_on(ctx: Context, round: Round, gathered: int) -> None:
    """The round's roll has been reviewed. Unless it forced an Act, another round is on offer."""
    if round.state == Round.State.ROLLING:
        round.become(Round.State.OVER)
        if round.act:
            open_round(ctx, round.act, round.number + 1, gathered)


def force_act(ctx: Context) -> None:
    """LED-4, D23: Downtime ends, and the Moves made stand. A held result may land mid-Act."""
    if act := current_act(ctx.seat):
        act.reactive = True
        act.save()
    else:
        (current_round(ctx.seat) or Round()).become(Round.State.STRUCK)
    ctx.announce(CityStruck(), EVERYONE)
