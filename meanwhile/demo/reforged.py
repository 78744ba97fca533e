"""The Last Train to Marrow Street: a first night played, and the City's answer waiting."""

from datetime import timedelta

from django.utils import timezone

from campaigns.clocks.models import Clock
from campaigns.core.models import User
from characters.party.models import Character
from characters.reforged import game
from characters.reforged.actions.models import Stakes
from characters.reforged.loops.models import Loop
from characters.reforged.traces.models import Trace

from .stage import Stage

LOOP_PARTS = ("", "_hook", "_edge", "_source", "_reset")
CAST = {
    "Ada": (
        "Ines Calloway",
        "A coroner whose patients keep appointments",
        ("Night coroner", "An unclaimed body", "Nothing shocks me", "Nerve", "Sunday lunch"),
        ("The Last Listener", "A voice in the drawer", "The dead owe me", "Warmth", "A long bath"),
    ),
    "Ben": (
        "Tomasz Wick",
        "A signalman who has seen the other timetable",
        ("Signalman", "Double shifts", "Keys to every door", "Sleep", "The allotment"),
        ("Switcher of Ways", "A train out of time", "Change the points", "Bearings", "Old maps"),
    ),
    "Cleo": (
        "Juno Okafor",
        "A pirate DJ with one listener too many",
        ("Pirate DJ", "The request line", "Everyone's friend", "Cash", "A packed dance floor"),
        ("Voice of Static", "Dead air", "Speak on any speaker", "Silence", "The roof at dawn"),
    ),
}


def build(host: User) -> Stage:
    stage = Stage.found(
        host,
        game.KEY,
        "The Last Train to Marrow Street",
        "Marrow Street station closed in 1974. Last week the 00:41 started stopping there again, "
        "and each night one more passenger fails to get home.",
    )
    _cast(stage)
    _city(stage)
    _first_night(stage)
    return stage


def _cast(stage: Stage) -> None:
    for player, (name, concept, sleeper, awakened) in CAST.items():
        words = {
            kind + part: word
            for kind, loop in (("sleeper", sleeper), ("awakened", awakened))
            for part, word in zip(LOOP_PARTS, loop, strict=True)
        }
        seat = stage.seat(player)
        stage.do(seat, "reforged_character_add", name=name, concept=concept, split=0, **words)
    for positive, phrase in ((False, "The 00:41 is calling"), (True, "We hold the doors")):
        trace = stage.find(Trace, loop__kind=Loop.Kind.GROUP, positive=positive)
        stage.amend("trace_edit", "trace", trace, phrase=phrase)


def _city(stage: Stage) -> None:
    gm, secret = stage.gm, stage.secret
    stage.do(
        gm,
        "entry_add",
        kind="omen",
        text=secret("The missing passengers are being rehearsed as replacements"),
        portent="You pass a missing commuter in the street. She is practising how to wave.",
    )
    stage.do(
        gm,
        "entry_add",
        kind="activity",
        text=secret("The tunnels are digesting the old river"),
        portent="Every cellar on the line smells of low tide.",
    )
    stage.do(
        gm,
        "plan_add",
        faction=secret("The Lost Property Office"),
        reach=3,
        text=secret("Reclaim everyone who ever got off early"),
        segments=8,
        portent="A brown luggage label is tied to your door. It has your name on it, and a date.",
    )
    clock = stage.do(
        gm, "clock_add", name=secret("The Inspector learns their faces"), segments=4, shown="secret"
    )
    stage.do(gm, "clock_tick", clock=clock, by=1)


def _first_night(stage: Stage) -> None:
    gm, (ada, ben, cleo) = stage.gm, stage.players
    stage.do(gm, "night_start", here=stage.players)
    stage.do(gm, "act_begin", goal="Get everyone off the 00:41")
    doors = stage.do(gm, "clock_add", name="The doors close", segments=6, shown="public")
    stage.do(cleo, "clock_add", name="Trace the caller", segments=4, shown="secret")
    stage.do(cleo, "roll_save", name="Request line", notation="2d6")
    stage.do(gm, "chat_say", text="The train slows. The platform lights come on, one at a time.")
    stage.do(gm, "dice_roll", text=f"d6 # {stage.secret('passengers already replaced')}", to="gm")
    stage.amend("stakes_set", "stakes", stage.find(Stakes), risk=2)

    action = stage.do(
        ben,
        "action_roll",
        faces=(5, 2, 6),
        character=stage.find(Character, player=ben),
        loop=stage.find(Loop, name="Signalman"),
        intent="Hold the signal at red while the others get out",
    )
    stage.do(ben, "action_take_mark", action=action)
    stage.do(gm, "act_end")
    stage.do(gm, "act_begin", goal="Find out who sells the tickets")
    stage.do(gm, "clock_tick", clock=doors, by=3)
    stage.amend("stakes_set", "stakes", stage.find(Stakes), risk=1)
    stage.do(ada, "chat_say", text="The man in the hat was on my table on Tuesday. I'm going over.")
    stage.do(
        ada,
        "action_roll",
        faces=(2, 3, 6),
        character=stage.find(Character, player=ada),
        loop=stage.find(Loop, name="The Last Listener"),
        trace=stage.find(Trace, phrase="The dead owe me"),
        intent="Ask the dead man who sold him his ticket",
    )
    juno = stage.find(Character, player=cleo)
    stage.do(gm, "trace_add", holder=juno, phrase="Heard her own voice on the tannoy")
    draft = stage.end_night()
    # The GM remembers a tick that the night had earned, which overtakes the draft.
    stage.do(gm, "clock_tick", clock=stage.find(Clock, purpose="plan"), by=2)
    stage.do(gm, "draft_redo", draft=draft)
    next_week = timezone.now() + timedelta(days=7)
    stage.do(gm, "night_plan", starts_at=f"{next_week:%Y-%m-%d} 19:30")
