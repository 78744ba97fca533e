import doctest
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_manuals_examples_give_the_results_it_shows():
    manual = ROOT / "docs" / "dice.md"

    outcome = doctest.testfile(str(manual), module_relative=False, encoding="utf-8")

    assert outcome.attempted > 0
    assert outcome.failed == 0


def test_importing_dice_loads_neither_django_nor_the_parser():
    script = "import sys, dice; assert not {'django', 'lark'} & set(sys.modules)"

    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)
