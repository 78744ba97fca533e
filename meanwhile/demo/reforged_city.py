"""The City's side of The Last Train to Marrow Street: its Ledger, and the first Downtime."""

from campaigns.clocks.models import Clock

from .stage import Stage


def set_up(stage: Stage) -> None:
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


def play_downtime(stage: Stage) -> None:
    """Follows the first Act, with the game night still under way, and ends that night."""
    draft = stage.end_night()
    # The GM remembers a tick that the night had earned, which overtakes the draft.
    stage.do(stage.gm, "clock_tick", clock=stage.find(Clock, purpose="plan"), by=2)
    stage.do(stage.gm, "draft_redo", draft=draft)
