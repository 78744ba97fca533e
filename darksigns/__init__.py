"""The Dark Signs card game. `engine` and `bots` are pure Python, and need no Django."""
