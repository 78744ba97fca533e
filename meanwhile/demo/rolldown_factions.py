"""Who wants the Drowned Road: two secret rivals, and the fen folk caught between them."""

from factions.roster.models import Faction

from .stage import Stage


def scheme(stage: Stage) -> None:
    gm, secret = stage.gm, stage.secret
    company = stage.do(
        gm,
        "faction_add",
        name=secret("The Honourable Drainage Company"),
        leader=secret("Director Quill"),
        arc=secret("Sell the fen before it floods again"),
        step=secret("Hide the cracks in the great sluice"),
        portent="The great sluice is freshly painted. Nobody may go near enough to admire it.",
        people="Diggers",
        people_dice="3d6",
        means="Shareholders' gold",
        means_dice="2d8",
        sway="Royal charter",
        sway_dice="1d8",
    )
    _then(
        stage,
        company,
        (
            "Auction the land to settlers",
            "Families are arriving with handcarts, and deeds to fields that are still wet.",
        ),
        (
            "Evict whoever lived there first",
            "Stilt houses are burning on the east mere, by appointment.",
        ),
        (
            "Leave with the proceeds",
            "The pumps have stopped. A fast coach was seen on the north road.",
        ),
    )
    choir = stage.do(
        gm,
        "faction_add",
        name=secret("The Choir Below"),
        leader=secret("The Abbess Under Water"),
        rival=company,
        arc=secret("Call the water home"),
        step=secret("Raise the abbey's sunken bell"),
        portent="At dusk a bell tolls, far out on the fen, where there is no tower.",
        people="Drowned monks",
        people_dice="3d8",
        means="Reliquaries",
        means_dice="1d10",
        sway="Old superstitions",
        sway_dice="2d4",
    )
    _then(
        stage,
        choir,
        (
            "Lure a living ringer to the tower",
            "Wet footprints circle the camp, and stop beside Brother Osk's blanket.",
        ),
        (
            "Sing the sluice keepers to sleep",
            "The night shift was found standing in the water, humming.",
        ),
        ("Ring in the flood", "Every puddle on the road is trembling, in time."),
    )
    stage.amend("tie_edit", "tie", choir.ties.get(), stance="war")
    _fen_folk(stage, company)
    stage.do(gm, "clock_add", name=secret("The sluice gives way"), segments=12, shown="secret")


def _then(stage: Stage, faction: Faction, *steps: tuple[str, str]) -> None:
    arc = faction.actor.arcs.get()
    for (step, portent), part in zip(steps, ("middle", "climax", "resolution"), strict=True):
        told = {"step": stage.secret(step), "portent": portent, "stage": part}
        stage.do(stage.gm, "faction_step_add", arc=arc, **told)


def _fen_folk(stage: Stage, company: Faction) -> None:
    """The one faction that the party knows, and could ask for help."""
    gm, secret = stage.gm, stage.secret
    moot = stage.do(
        gm,
        "faction_add",
        name="The Eelcatchers' Moot",
        leader="Granny Sedge",
        arc=secret("Keep one mere wet"),
        step=secret("Dam the east drain by night"),
        portent="The east drain is running backwards. The eelcatchers have not noticed, they say.",
        people="Punt crews",
        people_dice="2d6",
        means=secret("A hoard of black powder"),
        means_dice="2d4",
        sway="Knowledge of the channels",
        sway_dice="1d8",
    )
    stage.amend("faction_edit", "faction", moot, summary="They were here before the road was.")
    stage.do(gm, "faction_goal_add", faction=moot, text=secret("Be left alone"))
    stage.do(gm, "tie_add", faction=moot, other=company, stance="tense", dice="1d6")
    stage.do(gm, "faction_part_reveal", leader=moot.leaders.get(), known=True)
    stage.do(gm, "faction_part_reveal", holding=moot.holdings.first(), known=True)
    stage.do(
        gm,
        "quest_add",
        name="Bring back Sedge's grandson",
        brief="He followed the sound of a bell out along the road, three nights ago.",
        reward="A punt, and someone to pole it",
        patron=moot,
    )
