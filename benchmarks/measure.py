"""Clocks and tables shared by the benchmarks."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass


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
    start = time.perf_counter()
    with subprocess.Popen(
        command,
        cwd=cwd,
        env=os.environ | (env or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed:\n{output}")
    cpu = usage.ru_utime + usage.ru_stime
    return Cost(time.perf_counter() - start, cpu, usage.ru_maxrss / 1024, output)


def python(code):
    return run(sys.executable, "-c", code)


def header(*names):
    print()
    row(*names)
    row(*["---"] * len(names))


def row(*cells):
    print("|", " | ".join(str(cell) for cell in cells), "|", flush=True)
