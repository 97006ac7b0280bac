"""Rebuilds a shipped model from the corpus: `build_model.py [coverage|hybrid]`."""

import sys
from contextlib import nullcontext

from folds import headline_sets, is_held_out, labelled_sets
from threadpoolctl import threadpool_limits
from vectors import cached_encoder

from saaransh.evaluation.seen import record_shipped_rows
from saaransh.files.output import replacing
from saaransh.model.encoder import DEFAULT_ENCODER
from saaransh.model.storage import save_model, shipped_path
from saaransh.training.fitting import fit


def main(method="coverage"):
    sets = [[row for row in rows if not is_held_out(row)] for rows in labelled_sets().values()]
    if not sets:
        sys.exit("No corpus was found. Set SAARANSH_CORPUS; see docs/benchmarks.md.")
    encoder = {"coverage": "", "hybrid": DEFAULT_ENCODER}[method]
    # One thread, so that the sums come out the same on every run.
    with cached_encoder(encoder) if encoder else nullcontext(), threadpool_limits(1, "blas"):
        model = fit(headline_sets() + sets, seed=0, encoder=encoder)
    with replacing(shipped_path(method)) as file:
        save_model(model, file)
    record_shipped_rows([*headline_sets(), *labelled_sets().values()])
    print(f"Wrote {shipped_path(method)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
