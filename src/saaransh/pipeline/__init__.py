"""From what a caller gives to its summaries: inputs, candidates, the engine and workers."""
