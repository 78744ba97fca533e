GAME = "reforged"
FEATURES = ["factions.forecast.commands.ledger"]


def play(stage):
    stage.do(stage.gm, "forecast_ask", turns=2)
    stage.do(stage.gm, "forecast_veil", veil=2)
