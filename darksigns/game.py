"""Dark Signs as a pastime, and the permissions that hold only in a match's room."""

from campaigns.core import games, permissions

KEY = "darksigns"

games.register(
    games.Pastime(
        KEY,
        name="Dark Signs",
        blurb="A card game for two to four Outsiders, each spelling its name across the stars.",
        theme="starchart",
        stylesheets=("css/darksigns/runes.css", "css/darksigns/board.css"),
        scripts=("js/darksigns/board.js",),
        screen="darksigns/match.html",
        features=("darksigns", "campaigns.notify"),
        home="darksigns/home.html",
    )
)

seated = permissions.in_game(KEY, permissions.seated)
playing = permissions.in_game(KEY, permissions.playing)
