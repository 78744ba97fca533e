"""A story plays one chapter on from the end of a sample campaign, so that the demo stays short.

Each module has a `GAME`, the `FEATURES` (packages) whose commands it covers, and `play(stage)`.
"""

from importlib import import_module
from pkgutil import iter_modules

STORIES = {each.name: import_module(f"{__name__}.{each.name}") for each in iter_modules(__path__)}
