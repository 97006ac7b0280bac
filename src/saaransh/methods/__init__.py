"""One file a method, found by its name. Each has `rank(task: Task) -> Ranking`.

A method may also set `DEFAULT_LENGTH`, `LONGEST_ARTICLE` (see `sections`), `match_query`
(see `query`) and `ONE_PROCESS`.
"""
