import multiprocessing
import os
import signal
import threading
import time
from itertools import count, islice

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from saaransh import InputError, WorkerError, summarize_many
from saaransh.pipeline.workers import map_in_order


def double(value):
    return value * 2


def refuse(value):
    raise InputError(f"No {value}.")


def die(value):
    os._exit(1)


def die_while_replying(value):
    if value == 1:
        threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGKILL)).start()
    time.sleep(0.3 if value == 0 else 0)
    return bytes(5_000_000)


def test_large_tasks_and_results_keep_their_order():
    tasks = [bytes([number]) * 1_000_000 for number in range(20)]
    assert list(map_in_order(double, tasks, 3)) == list(map(double, tasks))


def test_any_text_reaches_a_worker_unchanged():
    texts = ["", "plain", "é", "\ufeffनदी", "\ufffe🙂", "\ud83d", "\ud83d\ude00"]
    assert list(map_in_order(double, texts, 2)) == list(map(double, texts))


def test_few_tasks_are_read_ahead_and_no_worker_is_left():
    before, tasks = set(multiprocessing.active_children()), count()
    results = map_in_order(double, tasks, 2)
    assert list(islice(results, 3)) == [0, 2, 4]
    assert next(tasks) < 12
    results.close()
    assert set(multiprocessing.active_children()) <= before


def test_a_workers_error_reaches_the_caller():
    with pytest.raises(InputError, match="No 0"):
        list(map_in_order(refuse, range(4), 2))


@pytest.mark.parametrize("work", [die, die_while_replying])
def test_a_dead_worker_is_an_error(work):
    with pytest.raises(WorkerError):
        list(map_in_order(work, range(4), 2))


def doubled_in_two_jobs(values):
    return list(map_in_order(double, values, 2))


def test_a_worker_of_another_pool_does_the_work_itself():
    with multiprocessing.Pool(1) as pool:
        assert pool.apply(doubled_in_two_jobs, ([1, 2, 3],)) == [2, 4, 6]


def test_workers_run_while_arrow_reads_on_its_threads(tmp_path, samples):
    texts = [text for _, text in samples.values()] * 50  # several batches, or no worker starts
    path, done = tmp_path / "texts.parquet", threading.Event()
    pq.write_table(pa.table({"text": texts, "copy": texts}), path, row_group_size=20)

    def keep_reading():
        while not done.is_set():
            pq.read_table(path)

    column, reader = pq.read_table(path)["text"], threading.Thread(target=keep_reading)
    reader.start()
    try:
        in_workers = list(summarize_many(column, jobs=2))
    finally:
        done.set()
        reader.join()
    assert in_workers == list(summarize_many(texts))
