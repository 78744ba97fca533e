from campaigns.core.context import Context, subscribe
from campaigns.core.visibility import EVERYONE
from campaigns.notify.kinds import Kind
from campaigns.notify.telling import tell

from .facts import QuestOffered

QUEST = Kind("quest", "A quest is offered", icon="scroll", public=True)


@subscribe(QuestOffered)
def tell_of_the_quest(ctx: Context, fact: QuestOffered) -> None:
    tell(ctx, EVERYONE, QUEST, "A new quest", fact.name, key=f"quest {ctx.room.sequence}")
