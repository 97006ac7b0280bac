"""Timing, and calls into the peers' own environment, where their pins cannot touch ours."""

import os
import pickle
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent
PEERS, OLD_PEERS = HERE.parent / ".venv-peers", HERE.parent / ".venv-peers-old"
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


def best_seconds(work, repeats=3):
    """The shortest wall time of several runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def scorer_environments():
    """The environment of each ROUGE package that is installed."""
    old = {"multilingual_rouge": OLD_PEERS} if (OLD_PEERS / ".installed").exists() else {}
    return old | {"pypi_rouge": PEERS, "rouge_score": PEERS}


def in_peers(name, *args, environment=PEERS):
    """Call `module.function` of `benchmarks/peers` in the peers' environment, on one thread."""
    done = subprocess.run(
        [environment / "bin" / "python", __file__, name],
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
