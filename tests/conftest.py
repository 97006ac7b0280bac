import csv
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from methods import made_up
from methods.made_up import text_of

import saaransh

sys.path.insert(0, str(Path(__file__).parents[1] / "benchmarks"))


@pytest.fixture(scope="session")
def samples():
    """The bundled articles, as {lang: (title, text)}."""
    paths = sorted((Path(saaransh.__file__).parent / "samples").glob("*.txt"))
    return {p.stem: tuple(p.read_text(encoding="utf-8").split("\n\n", 1)) for p in paths}


@pytest.fixture(scope="session")
def corpus():
    """The reader of the evaluation corpus, which most checkouts do not have."""
    import corpus

    if not corpus.FOLDER.is_dir():
        pytest.skip("no evaluation corpus (set SAARANSH_CORPUS)")
    return corpus


@pytest.fixture
def run(tmp_path):
    """Runs the real command in `tmp_path`, and checks that it shows no traceback."""

    def run_command(*args, stdin="", env=None):
        done = subprocess.run(
            [sys.executable, "-m", "saaransh", *map(str, args)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=env,
            check=False,
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run_command


@pytest.fixture(scope="session")
def libreoffice(tmp_path_factory):
    """Saves files again in another format, as `soffice --convert-to` names it."""
    if not shutil.which("soffice"):
        pytest.skip("no LibreOffice")
    profile = tmp_path_factory.mktemp("libreoffice").as_uri()

    def convert(paths, to):
        folder = tmp_path_factory.mktemp("saved")
        start = ["soffice", f"-env:UserInstallation={profile}", "--headless", "--convert-to", to]
        subprocess.run([*start, "--outdir", folder, *paths], check=True, capture_output=True)
        return [folder / f"{path.stem}.{to.partition(':')[0]}" for path in paths]

    return convert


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
