import csv

import pytest
from methods import made_up
from methods.made_up import text_of


@pytest.fixture
def labelled(tmp_path):
    """Writes a table whose summaries are each article's last sentence, unlike any news."""

    def write(rows=80, header=("Article", "Summary")):
        with open(tmp_path / "labelled.csv", "w", encoding="utf-8", newline="") as file:
            table = csv.writer(file)
            table.writerow(header)
            for seed in range(rows):
                sentences = made_up.sentences(seed, 8, vocabulary=2000)
                table.writerow([text_of(sentences), text_of(sentences[-1:])])
        return "labelled.csv"

    return write
