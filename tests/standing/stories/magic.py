"""Pike takes up saltwork."""

from campaigns.core.context import acting
from campaigns.schedule.models import GameNight
from characters.rolldown.magic.models import Channel, Spell, Teacher, Tome, Working
from characters.rolldown.sheet.models import Actor, Pool

GAME = "rolldown"
FEATURES = ["characters.rolldown.magic"]


def play(stage):
    gm, fay = stage.gm, stage.players[2]
    pike = stage.find(Actor, record__name="Pike")
    wits = {"actor": pike, "stat": stage.find(Pool, actor=pike, name="Wits")}
    stage.do(gm, "night_end", night=stage.find(GameNight, ended_at=None))
    with acting(gm, "test"):
        Spell.objects.create(name=stage.secret("The Last Low Water"), secret=True)
        line = Spell.named(gm, "White Line").copy(name="Eel Line", stats="Wits", complexity=4)
        pike.xp, pike.money = 20, 5000
        pike.save()

    tome = stage.do(fay, "tome_acquire", actor=pike, tome=Tome.named(gm, "Common Spellbook"))
    crust, teacher = Spell.named(gm, "Crust"), Teacher.named(gm, "Hedge Wizard")
    study = stage.do(fay, "study_begin", actor=pike, spell=crust, tome=tome, teacher=teacher)
    check = stage.do(fay, "study_session", study=study)
    stage.do(fay, "check_answer", check=check, faces=[1] * 4)
    stage.do(fay, "check_settle", check=check, setback="miscast")
    stage.do(gm, "miscast_tell", study=study, what="The punt turns to salt")

    known = stage.do(gm, "spell_grant", actor=pike, spell=line)
    stage.amend("spell_edit", "known", known, casts=10)
    stage.do(fay, "spell_master", known=known, choice="complexity")
    for segments in (3, 8):
        check = stage.do(fay, "spell_cast", known=known, segments=segments, faces=[2, 2], **wits)
        stage.do(fay, "check_settle", check=check)
        channel = stage.find(Channel)
        if segments == 3:
            check = stage.do(fay, "channel_continue", channel=channel, faces=[2, 2])
            stage.do(fay, "check_settle", check=check)
            stage.amend("channel_edit", "channel", channel, filled=3)
    stage.do(gm, "wall_strike", wall=stage.find(Working))
