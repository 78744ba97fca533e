"""The Drowned Road's three travellers: who they are, and how they grow."""

from characters.rolldown.advancement.models import Arc, Botch
from characters.rolldown.builder.ready_made import ReadyMade
from characters.rolldown.checks.models import Check
from characters.rolldown.house.models import HouseRules
from characters.rolldown.magic.models import Spell
from characters.rolldown.rest.models import Watch
from characters.rolldown.sheet.models import Actor, Pool
from characters.rolldown.sheet.rules import STATS

from .stage import Stage

SEASONED = 90  # Starting XP: these three have been on the road a while.


def _stats(dice: str) -> dict[str, str]:
    return dict(zip(STATS, dice.split(), strict=True))


CAST = {
    "Dev": ReadyMade(
        "Maren Holt",
        "A surveyor who mapped the road before it sank",
        _stats("1d6 2d6 2d6 2d8 3d6 1d6"),
        {"Surveying": "2d8"},
        {"Sounding pole": "2d6"},
        ("Osk, who carried me out", "The Surveyor Royal", "My missing apprentice"),
        "Mystery",
        {2: "2d4"},
    ),
    "Eli": ReadyMade(
        "Brother Osk",
        "A bell-ringer with no bell and strong arms",
        _stats("3d8 1d6 2d8 1d6 1d6 2d6"),
        {"Hauling": "1d8"},
        {"Bell rope": "2d6"},
        ("Pike, who needs saving", "The drowned abbey", "The ferryman"),
        "Redemption",
    ),
    "Fay": ReadyMade(
        "Pike",
        "An eel-catcher who has never paid a toll",
        _stats("1d6 3d6 2d6 1d6 2d8 2d6"),
        {"Boating": "2d8"},
        {"Patched punt": "1d8"},
        ("Maren, who pays me", "Grandmother Sedge", "The toll clerk"),
        "Revenge",
        {1: "2d6"},
    ),
}


def cast(stage: Stage) -> None:
    stage.amend("house_rules_set", "rules", stage.find(HouseRules), starting_xp=SEASONED)
    for player, character in CAST.items():
        stage.do(stage.seat(player), "rolldown_character_add", **character.as_form(stage.gm))
    osk, hauling = _actor(stage, "Brother Osk"), stage.find(Pool, name="Hauling")
    why = "Thirty years on the great bell"
    stage.do(stage.players[1], "xp_spend", actor=osk, choice=f"{hauling.key}-size", why=why)
    trait = "Sleeps anywhere, even standing in a punt"
    pike = _actor(stage, "Pike")
    stage.do(stage.gm, "trait_add", actor=pike, text=trait, extra_actions=0, extra_rest_steps=1)
    for actor, spell in ((osk, "Second Breath"), (pike, "Undertow")):
        stage.do(stage.gm, "spell_grant", actor=actor, spell=Spell.named(stage.gm, spell))


def grow_and_rest(stage: Stage) -> None:
    """Call it during a game night, while no roll is waiting."""
    _take_revenge(stage)
    _make_camp(stage)


def _actor(stage: Stage, name: str) -> Actor:
    return stage.find(Actor, record__name=name)


def _take_revenge(stage: Stage) -> None:
    gm, fay, pike = stage.gm, stage.players[2], _actor(stage, "Pike")
    arc = stage.find(Arc, actor=pike)
    stage.do(fay, "arc_advance", step=arc.step, stage="climax", text="Shame the bailiff at market")
    stage.do(fay, "arc_advance", step=arc.step, stage="resolution", text="Take back my eel traps")
    stage.do(fay, "arc_advance", step=arc.step)
    stage.do(gm, "arc_judge", arc=arc, succeeded=True)
    stage.do(fay, "arc_bond", arc=arc, name="The market wives")
    stage.do(
        fay,
        "arc_begin",
        actor=pike,
        title="Free passage",
        opening="Find a way round the Company's new toll gate",
        climax="Lead the fen folk through it",
    )
    grit = stage.find(Pool, actor=pike, name="Grit")
    stage.do(fay, "damage_take", actor=pike, stat=grit, steps=1)
    stage.do(fay, "short_rest_take", actor=pike, pools=[grit])


def _make_camp(stage: Stage) -> None:
    gm, (dev, eli, fay) = stage.gm, stage.players[:3]
    maren, osk, pike = party = [_actor(stage, each.name) for each in CAST.values()]
    keepers = {f"keeper_{n}": keeper for n, keeper in enumerate([maren, pike, osk, pike], 1)}
    rest = stage.do(
        gm, "camp_make", site="hostile", actors=party, scouting=0, faces=(3, 1, 4, 2), **keepers
    )
    supper = {"meal": "rations", "moment": "recover"}
    aided = rest.campers.get(actor=maren)
    stage.do(eli, "evening_spend", actor=osk, task="aid", aided=aided, **supper)
    stage.do(dev, "evening_spend", actor=maren, task="ply", **supper)
    stage.do(dev, "aid_take", actor=maren, pools=[])
    stage.do(gm, "camp_hurry", rest=rest)

    call = stage.find(Check, purpose="notice")
    wits = stage.find(Pool, actor=pike, name="Wits")
    stage.do(fay, "check_roll", actor=pike, call=call, stat=wits, faces=(1, 3))
    stage.do(fay, "check_settle", check=call, botch=wits)
    stage.do(gm, "botch_judge", botch=stage.find(Botch, actor=pike), mattered=True)
    unseen = stage.secret("A drowned monk counts the sleepers, and goes away")
    watch = stage.find(Watch, state=Watch.State.STIRRING)
    stage.do(gm, "watch_disturb", watch=watch, event="curious", what=unseen)
