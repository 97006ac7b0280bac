"""Code that runs in the peers' environment; see `timing.in_peers`."""
