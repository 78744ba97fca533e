"""The games that a campaign can play. Each game's own app registers it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Game:
    key: str
    name: str
    blurb: str
    theme: str
    stylesheets: tuple[str, ...] = ()
    scripts: tuple[str, ...] = ()  # JavaScript modules.


GAMES: dict[str, Game] = {}


def register(game: Game) -> None:
    GAMES[game.key] = game
