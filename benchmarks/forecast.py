"""The forecast as a GM gets it: asked for by its command, and played by the worker's own code."""

import os
import time
from dataclasses import replace
from tempfile import TemporaryDirectory

from benchmarks.timing import heading, row

FACTIONS, TURNS, REPEATS = 6, 8, 5


def measure() -> None:
    # These need Django set up, on the scratch data folder.
    from campaigns.core import jobs
    from campaigns.core.context import acting, subscribe
    from campaigns.core.facts import Refreshed
    from campaigns.seating import links
    from factions.forecast.models import Forecast
    from factions.founding.building import establish
    from factions.founding.rules import Bond, Chief
    from factions.founding.shipped.samples import SAMPLES
    from meanwhile.demo.stage import Stage

    stage = Stage.found(links.owner(), "rolldown", "Benchmark", "")
    with acting(stage.gm, "benchmark") as ctx:
        for n in range(FACTIONS):
            rival = Bond(f"Faction {(n + 1) % FACTIONS}", "tense", "1d4", rival=True)
            leaders = Chief("First"), Chief("Second")
            establish(
                ctx, replace(SAMPLES[n % 3], name=f"Faction {n}", leaders=leaders, ties=(rival,))
            )

    charts: list[float] = []
    subscribe(Refreshed)(lambda ctx, fact: charts.append(time.perf_counter()))
    heading("Run", "Runs played", "First chart, s", "Finished, s", "CPU, s")
    for repeat in range(1, REPEATS + 1):
        start, cpu = time.perf_counter(), time.process_time()
        stage.do(stage.gm, "forecast_ask", turns=TURNS)
        charts.clear()
        jobs.perform(jobs.due().get(command="forecast_play").pk)
        runs = stage.find(Forecast).tally.runs
        row(repeat, runs, charts[0] - start, charts[-1] - start, time.process_time() - cpu)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        os.environ |= {"MEANWHILE_DATA": folder, "DJANGO_SETTINGS_MODULE": "meanwhile.settings"}
        from meanwhile import startup

        startup.migrate()
        measure()
