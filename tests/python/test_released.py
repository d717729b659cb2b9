import pathlib
import subprocess
import sys

SCRIPT = pathlib.Path(__file__).parents[1] / "released/e5acdd8/script.py"


def test_a_script_written_against_the_released_package_works():
    outcome = subprocess.run([sys.executable, SCRIPT], capture_output=True, text=True, check=False)
    assert outcome.returncode == 0, outcome.stderr
