import re

from campaigns.core import permissions
from campaigns.core.context import Context
from campaigns.core.facts import Category, Fact
from campaigns.core.forms import Prose
from campaigns.core.runner import command
from campaigns.rolls.addressing import Address, AddressedForm
from campaigns.rolls.commands import dice_roll

ROLL_COMMAND = re.compile(r"[/!]r(oll)?(\b|\d|d\d)", re.IGNORECASE)


class Said(Fact):
    category = Category.CHAT
    icon = "message-circle"
    template = "chat/line.html"

    text: str
    to: str = ""


class SayForm(AddressedForm):
    text = Prose("Message", 2000, error_messages={"required": "Type something first."})


@command("Say something", SayForm, permissions.playing, undoable=False)
def chat_say(ctx: Context, *, text: str, to: Address) -> None:
    if ROLL_COMMAND.match(text):
        dice_roll(ctx, text=text, to=to)
    else:
        ctx.announce(Said(text, to.label), to.audience)
