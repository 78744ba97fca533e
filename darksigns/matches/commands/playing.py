"""Moves, by people and by bots. A move is final: none of these can be undone."""

from datetime import timedelta
from random import Random

from django import forms

from campaigns.core import jobs, permissions
from campaigns.core.context import Context, subscribe
from campaigns.core.facts import JobFailed
from campaigns.core.forms import CommandForm, about
from campaigns.core.models import Job, Seat
from campaigns.core.refusal import Refused
from campaigns.core.runner import command, run
from darksigns import bots, engine, game
from darksigns.matches import telling, turns
from darksigns.matches.models import Chair, Match, Phase

from .gathering import own_chair

PATIENCE_MINUTES = 5
# Not the match's own level, or leaving would be a way to borrow the hard bot.
STAND_IN = "normal"


def _in_play(ctx: Context) -> Match:
    match = Match.of(ctx.seat)
    if match.phase != Phase.PLAYING:
        dealt = match.phase == Phase.OVER
        raise Refused("The match is over." if dealt else "The runes have not been dealt.")
    return match


class MoveForm(CommandForm):
    # How many moves had been made when the sender's screen was drawn.
    after = forms.IntegerField(min_value=0, widget=forms.HiddenInput)
    move = forms.CharField(max_length=40, required=False, widget=forms.HiddenInput)
    # The button for retreating or keeping no more, which outranks a rune left selected.
    instead = forms.CharField(max_length=40, required=False, widget=forms.HiddenInput)

    def arguments(self) -> dict[str, object]:
        sent = self.cleaned_data
        return {"after": sent["after"], "move": sent["instead"] or sent["move"]}


@command("Make a move", MoveForm, game.playing, undoable=False)
def match_move(ctx: Context, *, after: int, move: str) -> None:
    match = _in_play(ctx)
    chair = own_chair(ctx, match)
    if after != len(match.deal.moves):
        raise Refused("The table has moved on since that was chosen, so nothing was played.")
    if chair != match.waiting_on:
        raise Refused(f"It is not your turn: {match.waiting_on} is to move.")
    if chair.bot:
        raise Refused("A bot is playing your hand. Take it back first.")
    if not move:
        raise Refused("Choose a rune or a star first, by tapping it.")
    turns.make(ctx, match, move)


def _awaits_bot(match: Match, after: int) -> bool:
    return bool(match.waiting_on and match.waiting_on.bot) and after == len(match.deal.moves)


@jobs.errand("A bot’s move")
def bot_think(job: Job) -> None:
    """One move, thought over with no lock held. Other work gets the worker between moves."""
    world, after = Seat.world(job.room), job.arguments["after"]
    match = Match.of(world)
    if match.waiting_on and _awaits_bot(match, after):
        seen = engine.view(match.game(), match.to_move)
        move = bots.choose(match.waiting_on.bot, seen, Random(f"{match.deal.seed}/bot/{after}"))
        run("bot_move", world, {"after": after, "move": str(move)})


@command("A bot’s move", MoveForm, permissions.world, undoable=False)
def bot_move(ctx: Context, *, after: int, move: str) -> None:
    match = Match.of(ctx.seat)
    if _awaits_bot(match, after):  # Its person may have come back while it thought.
        turns.make(ctx, match, move)


@subscribe(JobFailed, game.KEY)
def move_for_a_failed_bot(ctx: Context, fact: JobFailed) -> None:
    """A match has no GM to retry a job, so any legal move is better than waiting for ever."""
    if fact.command == bot_think.__name__:
        match = Match.of(ctx.seat)
        if _awaits_bot(match, Job.objects.get(pk=fact.job).arguments["after"]):
            turns.make(ctx, match, str(engine.legal_moves(match.game())[-1]))


@command("Let a bot take over", about(chair=Chair), game.playing, undoable=False)
def chair_hand_over(ctx: Context, *, chair: Chair) -> None:
    match = _in_play(ctx)
    if chair.bot:
        raise Refused(f"A bot is playing for {chair} already.")
    overdue = ctx.now - match.moved_at >= timedelta(minutes=PATIENCE_MINUTES)
    if chair != own_chair(ctx, match) and not (chair == match.waiting_on and overdue):
        raise Refused(
            f"A bot can take over from {chair} once the match has waited "
            f"{PATIENCE_MINUTES} minutes for their move."
        )
    _set_bot(ctx, match, chair.number, STAND_IN)


@command("Take a hand back", CommandForm, game.playing, undoable=False)
def chair_take_back(ctx: Context) -> None:
    match = _in_play(ctx)
    chair = own_chair(ctx, match)
    if not chair.bot:
        raise Refused("You are playing your own hand already.")
    _set_bot(ctx, match, chair.number, "")


def _set_bot(ctx: Context, match: Match, number: int, level: str) -> None:
    former, chair = turns.person_to_move(match), match.chairs.all()[number]
    chair.bot = level
    chair.save()
    if chair == match.waiting_on:
        match.moved_at = ctx.now
        match.save()
        turns.prompt(ctx, match, former)
    telling.report(ctx, match)
