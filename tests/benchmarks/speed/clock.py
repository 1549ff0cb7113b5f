"""Timing, in this process and of new ones."""

import gc
import os
import subprocess
import sys
import time
from typing import NamedTuple

# A process's peak memory starts from its parent's, so a small parent starts the command and reports on it.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(time.perf_counter() - start, usage.ru_maxrss // 1024, os.waitstatus_to_exitcode(status))
"""


class Run(NamedTuple):
    seconds: float
    megabytes: int


def timed(function, *arguments):
    """Seconds, and the result."""
    gc.collect()
    gc.freeze()  # so that no one pays for scanning the benchmark's own data
    start = time.perf_counter()
    result = function(*arguments)
    seconds = time.perf_counter() - start
    gc.unfreeze()
    return seconds, result


def best_time(function, repeats=3):
    """The least of some runs; a slow function runs once."""
    first = timed(function)[0]
    return min([first, *(timed(function)[0] for _ in range(repeats - 1) if first < 1)])


def run_process(*command, stdin=b"", repeats=3):
    """The quickest of some runs, on one thread; a slow command runs once."""
    runs = []
    while len(runs) < repeats and sum(run.seconds for run in runs[:1]) < 1:
        launch = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
        done = subprocess.run(
            launch, input=stdin, capture_output=True, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"}, check=True
        )
        seconds, megabytes, status = done.stdout.split()
        if int(status):
            sys.exit(f"{command} failed:\n{done.stderr.decode()}")
        runs.append(Run(float(seconds), int(megabytes)))
    return min(runs)


def duration(seconds):
    return (
        f"{seconds:.1f} s"
        if seconds >= 1
        else f"{seconds * 1e3:.3g} ms"
        if seconds >= 1e-3
        else f"{seconds * 1e6:.3g} µs"
    )
