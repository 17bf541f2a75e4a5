"""Clocks and tables shared by the benchmarks."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass

WATCHER = """
import os, sys
merged = [(os.POSIX_SPAWN_DUP2, 1, 2)]
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=merged)
_, status, usage = os.wait4(child, 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss, file=sys.stderr)
sys.exit(bool(status))
"""


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    megabytes: float  # the peak of the largest single process
    output: str


def cpu_seconds(function, repeats=1):
    """Return a function's result, and the median CPU time of calling it."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        result = function()
        times.append(time.process_time() - start)
    return result, sorted(times)[repeats // 2]


def run(*command, cwd=None, env=None):
    """Run a command to its end, and return what it and its children cost."""
    # A child inherits its parent's peak memory, so a small process stands between.
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-S", "-c", WATCHER, *command],
        cwd=cwd,
        env=os.environ | (env or {}),
        capture_output=True,
        text=True,
    )
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stdout}")
    cpu, kilobytes = map(float, done.stderr.split())
    return Cost(time.perf_counter() - start, cpu, kilobytes / 1024, done.stdout)


def python(code):
    return run(sys.executable, "-c", code)


def header(*names):
    print()
    row(*names)
    row(*["---"] * len(names))


def row(*cells):
    print("|", " | ".join(str(cell) for cell in cells), "|", flush=True)
