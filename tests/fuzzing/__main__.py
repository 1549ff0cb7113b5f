"""Fuzzes the rule parser and each corpus reader with atheris. Inputs, logs and findings go to build/fuzzing."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

from tests.fuzzing import readers, rule_parser
from tests.paths import ROOT

TARGETS = ("rules", *readers.SEEDS)
HANG_SECONDS = 20


def fuzz(target, seconds):
    """Prints the target's row, and returns whether the run was clean."""
    folder = ROOT / "build" / "fuzzing" / target
    inputs, log = folder / "inputs", folder / "log.txt"
    inputs.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(rule_parser.seed_inputs() if target == "rules" else readers.seed_inputs(target)):
        (inputs / f"seed-{number}").write_bytes(seed)
    options = [f"-max_total_time={seconds}", f"-timeout={HANG_SECONDS}", f"-artifact_prefix={folder}/"]
    command = [sys.executable, "-m", "tests.fuzzing.worker", target, inputs, "-print_final_stats=1", *options]
    with log.open("w") as stream, tempfile.TemporaryDirectory() as scratch:  # libFuzzer exits without cleaning up
        code = subprocess.call(command, cwd=ROOT, stdout=stream, stderr=stream, env=os.environ | {"TMPDIR": scratch})
    done = re.search(r"Done (\d+) runs in (\d+) second", log.read_text(errors="replace"))
    clean = code == 0 and done is not None
    verdict = f"{done[2]:>5} s {int(done[1]):>12,} executions" if clean else f"FAILED: see {log}"
    print(f"{target:<12}{verdict}", flush=True)
    return clean


parser = argparse.ArgumentParser(prog="python -m tests.fuzzing", description=__doc__)
parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"by default all: {', '.join(TARGETS)}")
parser.add_argument("--seconds", type=int, default=600, help="for each target (default: %(default)s)")
parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="targets at a time (default: %(default)s)")
arguments = parser.parse_args()
if unknown := set(arguments.targets) - set(TARGETS):
    parser.error(f"there is no target {min(unknown)}")
with ThreadPoolExecutor(arguments.jobs) as pool:
    outcomes = list(pool.map(lambda target: fuzz(target, arguments.seconds), arguments.targets or TARGETS))
sys.exit(not all(outcomes))
