from django.db.models import QuerySet

from campaigns.core.context import Context
from campaigns.core.forms import CommandForm, Line, Ref, about
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE
from characters.rolldown import game
from characters.rolldown.sheet.models import Pool

from .facts import SceneChanged
from .models import UNDER_WAY, Scene, current_scene


def _momentum(ctx: Context) -> QuerySet[Pool]:
    return Pool.objects.filter(room=ctx.room, momentum=True, archived=False)


def change_scene(ctx: Context, to: str = "") -> None:
    """DICE-9: end the scene under way, named or not, and all momentum. Begin another if named."""
    if scene := current_scene(ctx.seat):
        scene.ended = True
        scene.save()
    losers = {}
    for pool in _momentum(ctx).select_related("actor__record"):
        pool.archive()
        if pool.readers.is_public:
            losers[pool.actor_id] = str(pool.actor)
    if to:
        Scene.objects.create(name=to)
    ctx.announce(SceneChanged(scene.name if scene else "", to, list(losers.values())), EVERYONE)


def wind_up(ctx: Context) -> None:
    """End the scene if there is any sign of one: a name, or momentum."""
    if current_scene(ctx.seat) or _momentum(ctx).exists():
        change_scene(ctx)


class SceneForm(CommandForm):
    intro = "The scene before it ends, and with it all momentum and any contested dice you set."
    submit = "Begin the scene"

    name = Line("Where are we, or what is happening?", 80, "A brawl at the ferry")


@command("New scene", SceneForm, game.gm)
def scene_begin(ctx: Context, *, name: str) -> None:
    change_scene(ctx, name)


@command("End the scene", about(scene=Ref(Scene, UNDER_WAY)), game.gm)
def scene_end(ctx: Context, *, scene: Scene) -> None:
    change_scene(ctx)
