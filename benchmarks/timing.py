"""Timing a job, and printing its row of a table."""

import statistics
import subprocess
import sys
import time


def seconds(job, repeats=5, clock=time.perf_counter):
    times = []
    for _ in range(repeats):
        start = clock()
        job()
        times.append(clock() - start)
    return statistics.median(times)


def report(job, taken, remark=""):
    print(
        f"| {job} | {f'{taken:.2f} s' if taken >= 1 else f'{taken * 1000:.3g} ms'} | {remark} |", flush=True
    )


def in_new_process(code, setup="pass", elapsed="time.perf_counter() - start"):
    """The seconds that `code` takes in a new interpreter, and that process's peak memory."""
    peak = "int([line for line in open('/proc/self/status') if 'VmHWM' in line][0].split()[1]) / 1024"
    timed = "\n".join(
        ["import time", setup, "start = time.perf_counter()", code, f"print('', {elapsed}, {peak})"]
    )
    output = subprocess.run([sys.executable, "-c", timed], capture_output=True, text=True, check=True).stdout
    taken, megabytes = map(float, output.split()[-2:])
    return taken, f"{megabytes:.0f} MB"
