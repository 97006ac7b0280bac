"""Real Spark, on this machine only: first in one process, then with executor processes."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import saaransh
from saaransh import InputError, ModelError, OptionError
from saaransh.model.storage import load_model, save_model, shipped_path

sql = pytest.importorskip("pyspark.sql")
pytestmark = pytest.mark.filterwarnings("ignore:PySpark does not yet fully support pandas")

QUICK_JAVA = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
SETTINGS = {
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.driver.extraJavaOptions": QUICK_JAVA,
    "spark.executor.extraJavaOptions": QUICK_JAVA,
    "spark.sql.execution.arrow.maxRecordsPerBatch": "7",
}
TEXT = "गाँव में नया पुल बना। पुल से बाज़ार पास हो गया। किसान अब जल्दी बाज़ार पहुँचते हैं।"


@contextmanager
def running(master, folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("SPARK_LOCAL_HOSTNAME", "127.0.0.1")
        # Workers then start in the PATH's Python, unless Saaransh sees to it.
        patch.delenv("PYSPARK_PYTHON", raising=False)
        settings = SETTINGS | {"spark.sql.warehouse.dir": str(folder)}
        spark = sql.SparkSession.builder.master(master).config(map=settings).getOrCreate()
        try:
            yield spark
        finally:
            spark.stop()


@pytest.fixture(scope="module")
def rows(samples):
    """Each sample from several starting points, among rows that have no summary."""
    articles = [
        (text[start:], title, lang if start else None)
        for lang, (title, text) in samples.items()
        for start in (0, 90, 250)
    ]
    odd = [(None, None, None), ("", "", ""), (" \n।", None, None), (TEXT, None, "klingon")]
    names = ("id", "Text", "Heading", "LANG")
    return [
        dict(zip(names, (at, *row), strict=True)) for at, row in enumerate(odd + articles + odd)
    ]


@pytest.fixture(scope="module")
def table(rows, tmp_path_factory):
    folder = tmp_path_factory.mktemp("articles")
    for part in range(4):
        pq.write_table(pa.Table.from_pylist(rows[part::4]), folder / f"{part}.parquet")
    return str(folder)


def local_summaries(rows, **options):
    texts, titles, langs = ([row[name] for row in rows] for name in ("Text", "Heading", "LANG"))
    return list(saaransh.summarize_many(texts, titles=titles, langs=langs, **options))


def with_summaries(rows, **options):
    summaries = local_summaries(rows, **options)
    return [row | {"summary": s.text or None} for row, s in zip(rows, summaries, strict=True)]


def summarized(frame, **options):
    return saaransh.spark.summarize(frame, title_column="heading", lang_column="lang", **options)


def collected(frame):
    return sorted((row.asDict() for row in frame.collect()), key=lambda row: row["id"])


def one_row(spark, *columns):
    return spark.range(1, numPartitions=1).selectExpr(*columns)


class TestInOneProcess:
    @pytest.fixture(scope="class")
    @staticmethod
    def spark(tmp_path_factory):
        with running("local[2]", tmp_path_factory.mktemp("spark")) as spark:
            yield spark

    @pytest.fixture(scope="class")
    @staticmethod
    def frame(spark, table):
        return spark.read.parquet(table)

    @pytest.mark.parametrize(
        "options",
        [
            {},
            {"method": "paper", "components": 2, "sentences": 2},
            {"method": "textrank", "words": 30, "query": "किसान", "drop": ["school"], "lang": "hi"},
            {"tokens": 120, "tokenizer": Path(__file__).parent / "stored/encoder/tokenizer.json"},
        ],
    )
    def test_equals_the_library_row_for_row(self, frame, rows, options):
        result = collected(summarized(frame, **options))
        assert result == with_summaries(rows, **options)
        assert [row["summary"] for row in result[:3]] == [None] * 3
        assert all(row["summary"] for row in result[4:-4])

    def test_details(self, frame, rows):
        result = collected(summarized(frame, details=True, words=12))
        for row, given, summary in zip(result, rows, local_summaries(rows, words=12), strict=True):
            assert (row["input_LANG"], row["error"]) == (given["LANG"], summary.error)
            details = (summary.lang, summary.spans, summary.truncated)
            expected = (None,) * 3 if summary.error else details
            assert (row["lang"], row["offsets"], row["truncated"]) == expected
        assert "klingon" in result[3]["error"]

    def test_keeps_awkward_columns(self, spark):
        columns = [
            ("a.b", "1"),
            ("back`tick", "cast(1.50 as decimal(9, 2))"),
            ("twice", "array(named_struct('at', timestamp'1500-01-01 00:00:00.000001'))"),
            ("twice", "map('k', array(1, null))"),
            ("", "null"),
            ("_0", "x'00ff'"),
            ("शीर्षक x", "interval '1' day"),
            ("variant", "parse_json('{\"a\": 1}')"),
            ("news.text", f"'{TEXT}'"),
        ]
        names, values = zip(*columns, strict=True)
        frame = one_row(spark, *values).toDF(*names).withMetadata("variant", {"note": "kept"})
        result = saaransh.spark.summarize(frame, "News.Text", method="lead", sentences=1)
        assert result.schema.fields[:-1] == frame.schema.fields
        *kept, summary = result.first()
        assert (repr(kept), summary) == (repr(list(frame.first())), "गाँव में नया पुल बना।")

    def test_empty_arrays_and_gibberish(self, spark):
        frame = one_row(spark, "'à¤¨' text", "array() a", "named_struct('b', array()) c")
        row = saaransh.spark.summarize(frame, details=True).first()
        assert (row.a, row.c.b, row.summary) == ([], [], None)
        assert "wrong encoding" in row.error
        with pytest.raises(InputError, match="the column 'm'"):
            saaransh.spark.summarize(one_row(spark, "'One.' text", "map() m"))

    def test_an_earlier_summary_is_renamed(self, spark):
        frame = one_row(spark, "'One. Two.' text", "'gold' Summary", "1 input_summary")
        assert saaransh.spark.summarize(frame, ratio=1.0).first().asDict() == {
            "text": "One. Two.",
            "input_input_Summary": "gold",
            "input_summary": 1,
            "summary": "One. Two.",
        }

    @pytest.mark.parametrize(
        ("value", "summary"),
        [
            ("null", None),
            ("cast('Rain fell.' as binary)", "Rain fell."),
            ("cast(x'5261696eff2066656c6c2e' as string)", "Rain\ufffd fell."),
            ("'Rain fell.' collate utf8_lcase", "Rain fell."),
        ],
    )
    def test_kinds_of_text(self, spark, value, summary):
        result = saaransh.spark.summarize(one_row(spark, f"{value} as text"))
        assert result.select("summary").first().summary == summary

    def test_no_rows(self, frame):
        assert summarized(frame.where("id < 0")).collect() == []

    def test_the_exact_name_wins(self, spark):
        frame = one_row(spark, "'Upper.' TEXT", "'Lower.' text")
        assert saaransh.spark.summarize(frame).first().summary == "Lower."
        with pytest.raises(InputError, match="2 columns named 'Text'"):
            saaransh.spark.summarize(frame, "Text")

    @pytest.mark.parametrize(
        ("arguments", "error", "cause"),
        [
            ({"words": 0}, OptionError, "words must be"),
            ({"word": 5}, OptionError, "Unknown option 'word'"),
            ({"lang": "klingon"}, OptionError, "klingon"),
            ({"method": "paper", "scope": "Corpus"}, OptionError, "not available on Spark"),
            ({"model": "absent.npz"}, ModelError, "absent.npz"),
            ({"model": __file__}, ModelError, "not a Saaransh model"),
            ({"text_column": "body"}, InputError, "no column named 'body'; it has 'id', 'Text'"),
            ({"title_column": "title"}, InputError, "title_column="),
            ({"text_column": "id"}, InputError, "holds bigint, not text"),
            ({"text_column": 1}, OptionError, "must be a column's name"),
        ],
    )
    def test_refuses_at_the_call(self, frame, arguments, error, cause):
        with pytest.raises(error, match=cause):
            saaransh.spark.summarize(frame, **arguments)

    @pytest.mark.parametrize("value", ["interval '1' month", "named_struct('a', 1, 'a', 2)"])
    def test_names_a_column_that_arrow_cannot_carry(self, spark, value):
        with pytest.raises(InputError, match="cannot pass the column 'odd'"):
            saaransh.spark.summarize(one_row(spark, "'One.' text", f"{value} as odd"))

    def test_session_gives_the_running_one(self, spark):
        assert saaransh.spark.local_session() is spark


class TestWithExecutorProcesses:
    @pytest.fixture(scope="class")
    @staticmethod
    def spark(tmp_path_factory):
        with running("local-cluster[2,1,1024]", tmp_path_factory.mktemp("spark")) as spark:
            yield spark

    def test_equals_the_library_row_for_row(self, spark, table, rows):
        assert collected(summarized(spark.read.parquet(table))) == with_summaries(rows)

    def test_models_of_one_name_travel_apart(self, spark, table, rows, tmp_path):
        shipped, path = load_model(shipped_path("coverage")), tmp_path / "model.npz"
        frames, expected = [], [with_summaries(rows, words=30)]
        for name in ("words", "pairs"):
            network = getattr(shipped, name)
            *hidden, last = network.layers
            with path.open("wb") as file:
                save_model(
                    shipped._replace(**{name: network._replace(layers=[*hidden, -last])}), file
                )
            frames.append(summarized(spark.read.parquet(table), model=path, words=30))
            local = with_summaries(rows, model=path, words=30)
            assert local not in expected
            expected.append(local)
        path.unlink()  # before any job has started
        assert list(map(collected, frames)) == expected[1:]

    def test_a_killed_executor_loses_no_row(self, spark, table, rows, tmp_path):
        victim, output = tmp_path / "victim", tmp_path / "out"

        def stall_once(batches):
            """The first attempt at one partition passes on a batch, then names its executor."""
            from pyspark import TaskContext

            task = TaskContext.get()
            for number, batch in enumerate(batches):
                if number and task.partitionId() == task.attemptNumber() == 0:
                    # The executor started Spark's Python daemon, which forked this worker.
                    daemon = Path(f"/proc/{os.getppid()}/stat").read_text()
                    victim.with_suffix(".new").write_text(daemon.rpartition(")")[2].split()[1])
                    victim.with_suffix(".new").rename(victim)
                    time.sleep(60)
                yield batch

        frame = summarized(spark.read.parquet(table))
        with saaransh.spark._local_workers_in_this_python(spark):
            frame = frame.mapInArrow(stall_once, frame.schema)
        with ThreadPoolExecutor(1) as pool:
            job = pool.submit(frame.write.parquet, str(output))
            while not victim.exists() and not job.done():
                time.sleep(0.05)
            executor = int(victim.read_text())
            command = Path(f"/proc/{executor}/cmdline").read_text()
            assert "ExecutorBackend" in command
            assert spark.sparkContext.applicationId in command
            assert not job.done()
            os.kill(executor, signal.SIGKILL)
            job.result()
        assert pq.read_table(output).sort_by("id").to_pylist() == with_summaries(rows)


def test_refuses_other_tables():
    with pytest.raises(InputError, match=r"Spark DataFrame, not .*Table.*summarize_many"):
        saaransh.spark.summarize(pa.table({"text": [TEXT]}))


@pytest.mark.parametrize("call", ["local_session()", "summarize(None)"])
def test_a_missing_extra_is_one_line(call):
    code = f"import sys; sys.modules['pyspark'] = None; import saaransh; saaransh.spark.{call}"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert done.stderr.splitlines()[-1].endswith('pip install ".[spark]"')


@pytest.mark.parametrize("variable", ["JAVA_HOME", "PATH"])
def test_no_java_is_one_line(monkeypatch, tmp_path, variable):
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setenv(variable, str(tmp_path))
    with pytest.raises(saaransh.MissingExtraError, match=f"none .*{variable}.*Install Java 17"):
        saaransh.spark.local_session()
