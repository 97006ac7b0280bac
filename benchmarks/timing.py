"""Timing, and calls into the peers' own environment, where their pins cannot touch ours."""

import os
import pickle
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent
PEERS_PYTHON = HERE.parent / ".venv-peers" / "bin" / "python"
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


def best_seconds(work, repeats=3):
    """The shortest wall time of several runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def in_peers(name, *args):
    """Call `module.function` of `benchmarks/peers` in the peers' environment, on one thread."""
    done = subprocess.run(
        [PEERS_PYTHON, __file__, name],
        input=pickle.dumps(args),
        stdout=subprocess.PIPE,
        env=os.environ | ONE_THREAD,
        check=True,
    )
    return pickle.loads(done.stdout)


def print_table(title, header, rows):
    print(f"\n### {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)


if __name__ == "__main__":
    channel, sys.stdout = sys.stdout.buffer, sys.stderr
    module, function = sys.argv[1].split(".")
    call = getattr(import_module(f"peers.{module}"), function)
    pickle.dump(call(*pickle.load(sys.stdin.buffer)), channel)
