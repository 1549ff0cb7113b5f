"""Timing, in this process and of new ones."""

import gc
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


def timed(function, *arguments, clock=time.perf_counter):
    """Seconds, with the garbage collector on and at its usual settings, whoever is being timed."""
    gc.collect()
    gc.freeze()  # so that no one pays for scanning the benchmark's own data
    start = clock()
    function(*arguments)
    seconds = clock() - start
    gc.unfreeze()
    return seconds


def best_of(rounds, *timings):
    """The least of each. They take turns, so that a passing disturbance falls on all alike."""
    return list(map(min, zip(*([timing() for timing in timings] for _ in range(rounds)), strict=True)))


def run_process(*command, stdin=b"", statuses=(0,)):
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
    done = subprocess.run(launch, input=stdin, capture_output=True, check=True)
    seconds, megabytes, status = done.stdout.split()
    if int(status) not in statuses:
        sys.exit(f"{command} failed:\n{done.stderr.decode()}")
    return Run(float(seconds), int(megabytes))


def duration(seconds):
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1e3:.0f} ms"
