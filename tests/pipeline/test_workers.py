import multiprocessing
import os
import signal
import subprocess
import sys
from itertools import count, islice
from subprocess import PIPE

import pytest
from worker_tasks import die, die_while_replying, double, doubled_in_two_jobs, own_pid, refuse

from saaransh import InputError, WorkerError
from saaransh.pipeline.workers import map_in_order


def test_large_tasks_and_results_keep_their_order():
    tasks = [bytes([number]) * 1_000_000 for number in range(20)]
    assert list(map_in_order(double, tasks, 3)) == list(map(double, tasks))


def test_any_text_reaches_a_worker_unchanged():
    texts = ["", "plain", "é", "\ufeffनदी", "\ufffe🙂", "\ud83d", "\ud83d\ude00"]
    assert list(map_in_order(double, texts, 2)) == list(map(double, texts))


def test_few_tasks_are_read_ahead_and_no_worker_is_left():
    tasks = count()
    results = map_in_order(own_pid, tasks, 2)
    first, second, third = islice(results, 3)
    assert first == third != second
    assert next(tasks) < 12
    results.close()
    for pid in (first, second):
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


def test_a_workers_error_reaches_the_caller():
    with pytest.raises(InputError, match="No 0"):
        list(map_in_order(refuse, range(4), 2))


@pytest.mark.parametrize("work", [die, die_while_replying])
def test_a_dead_worker_is_an_error(work):
    with pytest.raises(WorkerError):
        list(map_in_order(work, range(4), 2))


def test_a_worker_of_another_pool_can_have_workers():
    with multiprocessing.Pool(1) as pool:
        assert pool.apply(doubled_in_two_jobs, ([1, 2, 3],)) == [2, 4, 6]


SCRIPT = """
from saaransh import summarize_many
print(len({summary.text for summary in summarize_many(["It rained. All day."] * 3000, jobs=2)}))
"""


@pytest.mark.parametrize("source", ["script.py", "-"])
def test_a_script_needs_no_main_guard(tmp_path, source):
    (tmp_path / "script.py").write_text(SCRIPT)
    command = [sys.executable, "-W", "error", source]
    done = subprocess.run(command, input=SCRIPT, text=True, capture_output=True, cwd=tmp_path)
    assert (done.stdout, done.stderr) == ("1\n", "")


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_workers_end_in_silence_with_their_parent(stop):
    script = """
import contextlib, signal, time
from saaransh.pipeline.workers import map_in_order
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
with contextlib.suppress(KeyboardInterrupt):
    for _ in map_in_order(time.sleep, [0, 600, 600], 2):
        print(flush=True)
"""
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=PIPE, stderr=PIPE, process_group=0
    ) as parent:
        parent.stdout.readline()
        os.killpg(parent.pid, stop)
        # The workers share its standard error, which ends only when they all have.
        assert parent.communicate(timeout=60)[1] == b""
