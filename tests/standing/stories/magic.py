"""Pike takes up saltwork. It stops where every command is on offer, so one crawl finds them."""

from campaigns.core.context import acting
from campaigns.schedule.models import GameNight
from characters.rolldown.magic.commands.learning import study_begin, tome_acquire
from characters.rolldown.magic.commands.spellbook import spell_grant
from characters.rolldown.magic.models import Healing, Spell, Teacher, Tome
from characters.rolldown.sheet.models import Actor, Pool

GAME = "rolldown"
FEATURES = ["characters.rolldown.magic"]


def play(stage):
    gm, fay = stage.gm, stage.players[2]
    pike, maren = (stage.find(Actor, record__name=name) for name in ("Pike", "Maren Holt"))
    with acting(gm, "test") as ctx:
        ctx.overriding = True  # XP is not spent in the middle of a game night.
        Spell.objects.create(name=stage.secret("The Last Low Water"), secret=True)
        line = Spell.named(gm, "White Line").copy(name="Eel Line", stats="Wits", complexity=4)
        pike.xp, pike.money = 20, 5000
        pike.save()
        tome = tome_acquire(ctx, actor=pike, tome=Tome.named(gm, "Common Spellbook"), price=None)
        how = {"tome": tome, "archaic": False, "teacher": Teacher.named(gm, "Hedge Wizard")}
        study = study_begin(
            ctx, actor=pike, spell=Spell.named(gm, "Crust"), mentor=None, arc=None, **how
        )
        study.miscast = True
        study.save()
        known = spell_grant(ctx, actor=pike, spell=line)
        known.workings.create(name="White line", count=1, size=6)
        Healing.objects.create(actor=pike, steps=1, splits=False)
        practised = spell_grant(ctx, actor=maren, spell=Spell.named(gm, "Sounding"))
        practised.casts = 10
        practised.save()
        for night in GameNight.visible_to(gm).filter(ended_at=None):
            night.ended_at = ctx.now
            night.save()

    wits = {"actor": pike, "stat": stage.find(Pool, actor=pike, name="Wits")}
    check = stage.do(fay, "spell_cast", known=known, segments=8, faces=[2, 2], **wits)
    stage.do(fay, "check_settle", check=check)
