"""Run commands, and print their times and memory as a Markdown table."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

SOMATICSQL = str(Path(sys.executable).with_name("somaticsql"))
# A process inherits its parent's peak memory, so a small one starts and measures each command.
LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, used.ru_maxrss / 1024, used.ru_utime + used.ru_stime)
"""


@dataclass(frozen=True)
class Measure:
    seconds: float
    megabytes: float
    cpu_seconds: float = 0


def measure(*command, repeats=3, before=lambda: None):
    """The fastest of some runs of a whole process, and its peak memory."""
    runs = []
    for _ in range(repeats):
        before()
        done = subprocess.run(
            [sys.executable, "-S", "-c", LAUNCHER, *map(str, command)], capture_output=True, text=True
        )
        if done.returncode:
            sys.exit(f"{command} failed:\n{done.stderr}")
        runs.append(Measure(*map(float, done.stdout.split())))
    return min(runs, key=lambda run: run.seconds)


def print_header():
    print("| Work | Time (s) | Peak (MB) | Peer | Its time (s) | Speed-up |")
    print("| --- | --- | --- | --- | --- | --- |")


def print_row(work, ours, peer_name="", peer=None):
    beside = f"{peer.seconds:.3g} | {peer.seconds / ours.seconds:.2f}x" if peer else " | "
    memory = f"{ours.megabytes:.0f}" if ours.megabytes else ""
    print(f"| {work} | {ours.seconds:.3g} | {memory} | {peer_name} | {beside} |", flush=True)
