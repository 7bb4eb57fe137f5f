"""Run commands, and print their times and memory as a Markdown table."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

SOMATICSQL = str(Path(sys.executable).with_name("somaticsql"))


@dataclass(frozen=True)
class Measure:
    seconds: float
    megabytes: float


def measure(*command, repeats=3, before=lambda: None):
    """The fastest of some runs of a whole process, and its peak memory."""
    runs = []
    for _ in range(repeats):
        before()
        start = time.perf_counter()
        process = subprocess.Popen([*map(str, command)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        errors = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{command} failed:\n{errors.decode()}")
        runs.append(Measure(time.perf_counter() - start, usage.ru_maxrss / 1024))
    return min(runs, key=lambda run: run.seconds)


def print_header():
    print("| Work | Time (s) | Peak (MB) | Peer | Its time (s) | Speed-up |")
    print("| --- | --- | --- | --- | --- | --- |")


def print_row(work, ours, peer_name="", peer=None):
    beside = f"{peer.seconds:.3g} | {peer.seconds / ours.seconds:.2f}x" if peer else " | "
    memory = f"{ours.megabytes:.0f}" if ours.megabytes else ""
    print(f"| {work} | {ours.seconds:.3g} | {memory} | {peer_name} | {beside} |", flush=True)
