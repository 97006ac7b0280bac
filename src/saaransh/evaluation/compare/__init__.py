"""Several systems run over labelled tables, and the tables and report of the result."""
