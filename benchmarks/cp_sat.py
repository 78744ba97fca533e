"""`dice.best_grouping` beside OR-Tools CP-SAT. Run `python -m benchmarks.cp_sat`."""

from collections import Counter
from itertools import pairwise
from statistics import median

from ortools.sat.python.cp_model import OPTIMAL, CpModel, CpSolver

from benchmarks.rolls import rolls
from benchmarks.timing import heading, row, timed
from dice import best_grouping


def assignment(faces: list[int], target: int) -> CpModel:
    """Choose how many dice of each face go in each possible group."""
    model = CpModel()
    tally = Counter(min(face, target) for face in faces)
    made = [model.new_bool_var("") for _ in range(sum(tally.elements()) // target)]
    groups = [{face: model.new_int_var(0, n, "") for face, n in tally.items()} for _ in made]
    for group, is_made in zip(groups, made, strict=True):
        model.add(sum(face * n for face, n in group.items()) >= target * is_made)
    for face, count in tally.items():
        model.add(sum(group[face] for group in groups) <= count)
    for earlier, later in pairwise(made):
        model.add(earlier >= later)
    model.maximize(sum(made))
    return model


def flow(faces: list[int], target: int) -> CpModel:
    """Send groups along running totals from 0 to the target, one die an arc, largest first."""
    model = CpModel()
    tally = Counter(min(face, target) for face in faces)
    arcs: dict[tuple[int, int], int] = {}
    reached = {0}
    for face in sorted(tally.elements(), reverse=True):
        arcs |= {(start, face): tally[face] for start in reached}
        reached |= {start + face for start in reached if start + face < target}
    used = {arc: model.new_int_var(0, most, "") for arc, most in arcs.items()}
    for total in reached - {0}:
        arriving = sum(n for (start, face), n in used.items() if start + face == total)
        model.add(arriving == sum(n for (start, _), n in used.items() if start == total))
    for face, count in tally.items():
        model.add(sum(n for (_, other), n in used.items() if other == face) <= count)
    model.maximize(sum(n for (start, _), n in used.items() if start == 0))
    return model


def solve(model: CpModel) -> int | None:
    """The most groups, or None on giving up, as the assignment model can take many minutes."""
    solver = CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = 0.1
    return round(solver.objective_value) if solver.solve(model) == OPTIMAL else None


def main() -> None:
    heading("Dice", "`best_grouping`, ms", "Assignment model, ms", "Flow model, ms", "Times faster")
    for dice in (7, 12, 20):
        times = []
        for faces, target, *_ in rolls("mixed", dice, 100):
            ours, grouping = timed(best_grouping, faces, target)
            theirs = [timed(solve, build(faces, target)) for build in (assignment, flow)]
            if {groups for _, groups in theirs} - {None} != {len(grouping.groups)}:
                raise SystemExit(f"The answers differ for {faces} at {target}.")
            times.append((ours, *(time for time, _ in theirs)))
        ours, *peers = map(median, zip(*times, strict=True))
        row(dice, ours, *peers, min(peers) / ours)


if __name__ == "__main__":
    main()
