"""Mutation testing of the tokeniser, the ranking and the engine. Arguments go to `mutmut run`."""

import os
import shutil
import subprocess
import sys
from collections import Counter

from mutmut.mutation.diff_apply import get_diff_for_mutant

from tests.paths import ROOT

REQUIRED_SHARE = 0.9
CAUGHT = ("killed", "timeout")


def mutmut(*arguments, **options):
    environment = os.environ | {"HYPOTHESIS_PROFILE": "mutation"}
    command = [sys.executable, "-m", "mutmut", *arguments]
    return subprocess.run(command, env=environment, check=True, text=True, **options).stdout


os.chdir(ROOT)
shutil.rmtree("mutants", ignore_errors=True)  # mutmut would keep the verdicts of older tests
mutmut("run", *sys.argv[1:], stdout=sys.stderr)
results = dict(line.strip().split(": ") for line in mutmut("results", "--all=true", capture_output=True).splitlines())
results = {name: status for name, status in results.items() if status != "not checked"}

for name, status in results.items():
    if status != "killed":
        source = name.rpartition(".")[0].replace(".", "/") + ".py"
        print(f"# {name}: {status}\n{get_diff_for_mutant(name, path=source)}\n")

tried = Counter(name.rpartition(".")[0] for name in results)
caught = Counter(name.rpartition(".")[0] for name, status in results.items() if status in CAUGHT)
for module in sorted(tried):
    print(f"{module:<32}{caught[module]:>5} of {tried[module]}")
share = caught.total() / tried.total()
print(f"{'all':<32}{caught.total():>5} of {tried.total()}: {share:.1%}  {dict(Counter(results.values()))}")
sys.exit(share < REQUIRED_SHARE)
