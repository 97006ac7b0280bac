import csv
import json
import os
import random
import resource
import signal
import subprocess
import sys
import time
import tracemalloc

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from saaransh import OutputError, split_sentences, summarize, summarize_many
from saaransh.files.batch import summarize_table
from saaransh.files.folder import Folder
from saaransh.files.output import write_table
from saaransh.files.tables import Table

BATCH = [sys.executable, "-m", "saaransh", "batch"]


@pytest.fixture(scope="module")
def texts(samples):
    rng = random.Random(0)
    pools = [[sentence.text for sentence in split_sentences(text)] for _, text in samples.values()]
    return [" ".join(rng.sample(rng.choice(pools), 4)) if n % 50 else "" for n in range(1, 701)]


@pytest.fixture
def news(tmp_path, texts):
    rows = ([f"{n:04}", text, n] for n, text in enumerate(texts))
    write_table(tmp_path / "news.csv", ["id", "Article", "views"], rows)
    return tmp_path / "news.csv"


def read_csv(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def interrupt(source, output, **settings):
    def stop(rows, share):
        if rows > 300:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        summarize_table(source, output, progress=stop, **settings)
    assert not output.exists()


@pytest.mark.parametrize("jobs", [1, 2])
def test_every_row_gets_the_librarys_summary_in_order(run, tmp_path, news, texts, jobs):
    done = run("batch", news, "-o", "out.csv", "--words", 20, "--jobs", jobs)
    expected = [[f"{n:04}", s.text] for n, s in enumerate(summarize_many(texts, words=20))]
    assert read_csv(tmp_path / "out.csv") == [["id", "summary"], *expected]
    assert (done.returncode, done.stdout) == (0, "")
    assert "14 rows had no article and got an empty summary: line 51, line 101" in done.stderr
    assert sorted(os.listdir(tmp_path)) == ["news.csv", "out.csv"]


def test_a_pipe_with_details_and_kept_columns(run):
    table = ",ID,body,Summary,lang\n0,007,=Owls hunt. Bees hum.,gold,\n1,8,Text.,,xx\n"
    flags = ["--text-column", "body", "--details", "--keep-columns", "--no-formula-guard"]
    done = run("batch", "-", "-o", "-", "--method", "lead", "--sentences", 1, *flags, stdin=table)
    header, first, second = done.stdout.splitlines()
    assert header == "id,body,input_Summary,input_lang,summary,lang,offsets,truncated,error"
    assert first == '007,=Owls hunt. Bees hum.,gold,,=Owls hunt.,en,"[[0, 11]]",false,'
    assert "Unknown language 'xx'" in second
    assert "line 3: Unknown language 'xx'" in done.stderr


def test_parquet_keeps_its_types(tmp_path):
    source = pa.table({"id": [7, None], "text": ["Owls hunt.", None], "tags": [["a"], []]})
    pq.write_table(source, tmp_path / "in.parquet")
    summarize_table(
        Table(tmp_path / "in.parquet"), tmp_path / "o.parquet", keep_columns=True, details=True
    )
    written = pq.read_table(tmp_path / "o.parquet")
    assert written.select(source.column_names).to_pydict() == source.to_pydict()
    assert written["offsets"].to_pylist() == [[[0, 10]], []]


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "xlsx", "parquet"])
def test_half_an_emoji_in_json_can_be_written(tmp_path, suffix):
    (tmp_path / "in.jsonl").write_text(json.dumps({"text": "Owls \ud83d hunt."}))
    summarize_table(Table(tmp_path / "in.jsonl"), tmp_path / f"o.{suffix}", keep_columns=True)
    assert [row.summary for row in Table(tmp_path / f"o.{suffix}")] == ["Owls ? hunt."]


def test_a_windows_code_page_and_a_very_long_cell(run, tmp_path):
    school, canal = "स्कूल कल खुलेगा। बच्चे खुश हैं।", ["नहर में पानी आया।", "किसान खुश हुए।"]
    write_table(tmp_path / "in.csv", ["id", "text"], [[1, school], [2, " ".join(canal * 5000)]])
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert f"1,{school}\n" in run("batch", "in.csv", "-o", "-", "--ratio", 1, env=plain).stdout
    run("batch", "in.csv", "-o", "out.csv", "--sentences", 1, env=plain)
    _, _, (key, summary) = read_csv(tmp_path / "out.csv")
    assert key == "2"
    assert summary in canal


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_folder_gives_a_row_for_each_document(tmp_path, samples, jobs):
    (tmp_path / "in" / "sub").mkdir(parents=True)
    for lang, (_, text) in samples.items():
        (tmp_path / "in" / "sub" / f"{lang}.TXT").write_text(text, encoding="utf-8")
    for name in ("bad.txt", "song.mp3", ".hidden.txt"):
        (tmp_path / "in" / name).write_bytes(b"\0\1\2")
    report = summarize_table(Folder(tmp_path / "in", jobs=jobs), tmp_path / "o.csv", jobs=jobs)
    expected = [[f"sub/{lang}.TXT", summarize(text).text] for lang, (_, text) in samples.items()]
    assert read_csv(tmp_path / "o.csv")[1:] == [["bad.txt", ""], *expected]
    assert report.first_failed[0][2].startswith("bad.txt is not readable text")
    with pytest.raises(OutputError, match="overwrite the input"):
        summarize_table(Folder(tmp_path / "in"), tmp_path / "in" / "bad.txt")


@pytest.mark.parametrize("suffix", ["csv", "tsv.gz", "json", "jsonl", "xlsx", "parquet"])
def test_a_resumed_run_gives_the_same_bytes(tmp_path, news, suffix):
    settings = {"method": "lead", "details": True, "keep_columns": True, "resume": True}
    whole, broken = tmp_path / f"whole.{suffix}", tmp_path / f"broken.{suffix}"
    expected = summarize_table(Table(news), whole, **settings)
    interrupt(Table(news), broken, **settings)
    with open(f"{broken}.partial", "ab") as journal:
        journal.write('[[5, null, null, ["आध'.encode()[:-1])
    report = summarize_table(Table(news), broken, jobs=2, **settings)
    assert broken.read_bytes() == whole.read_bytes()
    assert (expected.resumed, report.empty) == (0, expected.empty)
    assert 0 < report.resumed < report.rows


def test_a_resumed_run_takes_its_terms_from_the_whole_corpus(tmp_path, news, texts):
    options = {"method": "paper", "scope": "corpus"}
    interrupt(Table(news), tmp_path / "o.csv", **options)
    summarize_table(Table(news), tmp_path / "o.csv", resume=True, **options)
    written = [row.summary for row in Table(tmp_path / "o.csv", needs=["summary"])]
    assert written == [summary.text for summary in summarize_many(texts, **options)]


def test_resume_refuses_a_change_and_keeps_the_saved_rows(tmp_path, news):
    output = tmp_path / "o.csv"
    interrupt(Table(news), output, words=20)
    saved = (tmp_path / "o.csv.partial").read_bytes()
    with pytest.raises(OutputError, match="options changed"):
        summarize_table(Table(news), output, resume=True, words=21)
    news.write_bytes(news.read_bytes().replace(b"\n0699,", b"\n0999,"))
    with pytest.raises(OutputError, match="input changed"):
        summarize_table(Table(news), output, resume=True, words=20)
    assert (tmp_path / "o.csv.partial").read_bytes() == saved


@pytest.mark.parametrize("stop", ["interrupt", "kill", "full disk"])
def test_the_command_survives(tmp_path, texts, stop):
    write_table(tmp_path / "in.csv", ["text"], ([text] for text in texts * 15))
    command = [*BATCH, "in.csv", "-o", "o.csv", "--method", "lead", "--jobs", "2", "--resume"]

    def prepare():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        if stop == "full disk":
            resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, 1_000_000))

    with subprocess.Popen(
        command, cwd=tmp_path, stderr=subprocess.PIPE, preexec_fn=prepare
    ) as batch:
        journal = tmp_path / "o.csv.partial"
        while batch.poll() is None and not (journal.exists() and journal.stat().st_size > 600_000):
            time.sleep(0.002)
        if stop != "full disk":
            batch.send_signal(signal.SIGINT if stop == "interrupt" else signal.SIGKILL)
        message = batch.communicate()[1].decode()  # ends only when the workers have ended too
    assert batch.returncode
    assert "Traceback" not in message
    assert stop == "kill" or "--resume" in message
    assert not (tmp_path / "o.csv").exists()
    again = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    assert b"from the earlier run" in again.stderr
    summarize_table(Table(tmp_path / "in.csv"), tmp_path / "whole.csv", method="lead")
    assert (tmp_path / "o.csv").read_bytes() == (tmp_path / "whole.csv").read_bytes()


def test_a_second_run_cannot_write_the_same_output(run, tmp_path, news):
    messages = []

    def run_another(rows, share):
        if not messages:
            messages.append(run("batch", news, "-o", "o.csv").stderr)

    assert summarize_table(Table(news), tmp_path / "o.csv", progress=run_another).rows == 700
    assert "Another batch is writing" in messages[0]


def test_the_input_is_never_overwritten(tmp_path, news):
    before = news.read_bytes()
    (tmp_path / "soft.csv").symlink_to(news)
    for name in ("hard.csv", "a.csv.partial", "b.csv.writing"):
        (tmp_path / name).hardlink_to(news)
    for name in ("news.csv", "soft.csv", "hard.csv", "a.csv", "b.csv"):
        with pytest.raises(OutputError, match="overwrite the input"):
            summarize_table(Table(news), tmp_path / name)
    with open(news, "rb") as stdin:
        done = subprocess.run(
            [*BATCH, "-", "-o", news], stdin=stdin, capture_output=True, check=False
        )
    assert b"overwrite the input" in done.stderr
    assert news.read_bytes() == before


@pytest.mark.parametrize("flags", [[], ["--resume"]])
def test_rows_before_a_broken_one_survive_until_it_is_mended(run, tmp_path, news, flags):
    command, good = ("batch", news, "-o", "o.csv", "--method", "lead", *flags), news.read_bytes()
    news.write_bytes(good + b"x,a,b,c\n")
    (message,) = run(*command).stderr.splitlines()
    assert "line 702" in message and "finished rows are saved" in message
    assert sorted(os.listdir(tmp_path)) == ["news.csv", "o.csv.partial"]
    news.write_bytes(good + b'x,"a,b",c\n')
    assert "701 rows to o.csv (700 from the earlier run)" in run(*command).stderr
    summarize_table(Table(news), tmp_path / "whole.csv", method="lead")
    assert (tmp_path / "o.csv").read_bytes() == (tmp_path / "whole.csv").read_bytes()


def test_a_rerun_picks_up_its_rows_even_after_a_run_with_other_options(tmp_path, news):
    interrupt(Table(news), tmp_path / "o.csv", method="lead", words=9)
    interrupt(Table(news), tmp_path / "o.csv", method="lead", words=20)
    assert summarize_table(Table(news), tmp_path / "o.csv", method="lead", words=9).resumed > 300
    summarize_table(Table(news), tmp_path / "whole.csv", method="lead", words=9)
    assert (tmp_path / "o.csv").read_bytes() == (tmp_path / "whole.csv").read_bytes()


@pytest.mark.parametrize("options", [{"method": "lead"}, {"method": "paper", "scope": "corpus"}])
@pytest.mark.parametrize("seed", range(4))
def test_a_rerun_on_edited_rows_gives_what_a_fresh_run_does(tmp_path, texts, seed, options):
    rng, rows, path = random.Random(seed), list(enumerate(texts[:400])), tmp_path / "in.csv"
    write_table(path, ["id", "text"], rows)
    interrupt(Table(path), tmp_path / "o.csv", **options)
    for _ in range(3):
        at = rng.randrange(1, 300)
        rows[at : at + rng.randrange(2)] = [(rows[at][0], rng.choice(texts))] * rng.randrange(2)
    write_table(path, ["id", "text"], rows)
    summarize_table(Table(path), tmp_path / "o.csv", **options)
    summarize_table(Table(path), tmp_path / "whole.csv", **options)
    assert (tmp_path / "o.csv").read_bytes() == (tmp_path / "whole.csv").read_bytes()


def test_a_line_of_the_journal_that_is_there_twice_shifts_no_row(tmp_path, news):
    interrupt(Table(news), tmp_path / "o.csv", method="lead")
    header, first, *rest = (tmp_path / "o.csv.partial").read_bytes().splitlines(keepends=True)
    (tmp_path / "o.csv.partial").write_bytes(b"".join([header, first, first, *rest]))
    assert summarize_table(Table(news), tmp_path / "o.csv", method="lead").resumed
    assert [row[0] for row in read_csv(tmp_path / "o.csv")[1:]] == [f"{n:04}" for n in range(700)]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_no_copy_of_standard_input_is_left_behind(tmp_path, texts, stop):
    write_table(tmp_path / "in.csv", ["text"], ([text] for text in texts * 30))
    (scratch := tmp_path / "scratch").mkdir()
    output = "o.xlsx" if stop == signal.SIGTERM else "o.csv"
    with (
        open(tmp_path / "in.csv", "rb") as stdin,
        subprocess.Popen(
            [*BATCH, "-", "-o", output, "--jobs", "1"],
            stdin=stdin,
            cwd=tmp_path,
            env=os.environ | {"TMPDIR": str(scratch)},
        ) as batch,
    ):
        journal = tmp_path / f"{output}.partial"
        while batch.poll() is None and not (journal.exists() and journal.stat().st_size > 1000):
            time.sleep(0.002)
        batch.send_signal(stop)
    assert batch.returncode and journal.exists()
    assert os.listdir(scratch) == []


def test_a_row_whose_sentences_are_all_dropped_is_no_empty_row(tmp_path):
    write_table(tmp_path / "in.csv", ["text"], [["Owls hunt."], ["..."]])
    report = summarize_table(Table(tmp_path / "in.csv"), tmp_path / "o.csv", drop="owls")
    assert (report.first_empty, report.first_failed[0][0]) == ([(3, "2")], 2)


def test_linked_folders_are_read_once(tmp_path):
    for name in ("in/own/a.txt", "elsewhere/b.txt", "unrelated.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("Owls hunt.")
    for name, target in [("alias", "in/own"), ("linked", "elsewhere"), ("up", "."), ("self", "in")]:
        (tmp_path / "in" / name).symlink_to(tmp_path / target)
    (tmp_path / "elsewhere" / "loop").symlink_to(tmp_path / "elsewhere")
    assert [row.id for row in Folder(tmp_path / "in")] == ["linked/b.txt", "own/a.txt"]


def test_the_columns_in_use_and_made_up_ids_are_stated(run):
    said = run(
        "batch", "-", "-o", "-", stdin="Ref,Slug,Story\n30,owls,Owls hunt at night.\n"
    ).stderr
    assert said.startswith("Read 'Story' as the article. With no id column, rows are numbered")
    said = run("batch", "-", "-o", "-", stdin="क्रमांक,शीर्षक,खबर\n7,बाढ़,नदी बढ़ी।\n").stderr
    assert said == "Read 'खबर' as the article, 'क्रमांक' as the id, 'शीर्षक' as the title.\n"


def test_a_folder_of_parquet_files_is_one_table(run, tmp_path):
    rows = pa.table(
        {"id": [1, 2, 3], "text": ["A one.", "A two.", "A three."], "desk": ["a b", None, "a b"]}
    )
    pq.write_to_dataset(rows, tmp_path / "news", partition_cols=["desk"])
    (tmp_path / "news" / "_SUCCESS").touch()
    lines = run("batch", "news", "-o", "-", "--keep-columns").stdout.splitlines()
    assert lines[0] == "id,text,desk,summary"
    assert sorted(lines[1:]) == [
        "1,A one.,a b,A one.",
        "2,A two.,,A two.",
        "3,A three.,a b,A three.",
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("none.csv -o o.csv", "Cannot read none.csv"),
        ("news.csv -o o.doc", "Name a file that ends in .csv"),
        ("news.csv -o no/o.csv", "Cannot write no/o.csv"),
        ("news.csv -o o.csv --title-column head", "no column named head"),
        ("news.csv -o o.csv --words 5 --ratio 0.5", "Give only one"),
        ("news.csv -o o.csv --lang xx", "Unknown language"),
        ("news.csv -o o.csv --jobs 0", "--jobs"),
        (". -o o.csv", "has no documents"),
    ],
)
def test_bad_input_gets_one_line(run, tmp_path, news, arguments, cause):
    done = run("batch", *arguments.split())
    assert done.returncode
    assert cause in done.stderr
    assert len(done.stderr.splitlines()) == 1
    assert os.listdir(tmp_path) == ["news.csv"]


def test_memory_does_not_grow_with_the_rows(tmp_path, samples):
    def peak(rows):
        write_table(tmp_path / "in.csv", ["text"], [[samples["hi"][1]]] * rows)
        tracemalloc.start()
        summarize_table(Table(tmp_path / "in.csv"), tmp_path / "o.csv", method="lead")
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    few = peak(600)
    assert peak(3000) < 1.2 * few
