from factions.forecast.models import Forecast

GAME = "rolldown"
FEATURES = ["factions.forecast.commands.turns", "factions.forecast.commands.asking"]


def play(stage):
    stage.do(stage.gm, "forecast_ask", turns=2)
    first, second, *_ = stage.find(Forecast).world.factions
    stage.do(stage.gm, "forecast_orders", faction=first.key, action="attack", other=second.key)
    stage.do(stage.gm, "forecast_weaken", resource=first.resources[0].source.key, steps=1)
