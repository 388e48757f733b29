import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from kronproof.runtime import pool
from kronproof.runtime.pool import Task, run, run_all

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits and /proc")
ENDLESS = partial(pow, 9, 9**9)  # never lets go of the interpreter, so no handler can run


def test_a_worker_stays_warm():
    assert run(Task(os.getpid, 10)).value == run(Task(os.getpid, 10)).value != os.getpid()


def test_one_worker_takes_the_users_code_while_there_is_other_work():
    tasks = [Task(os.getppid, 10, setup=int)] * 2 + [Task(partial(time.sleep, 0.05), 10)] * 60
    answers = dict(run_all(tasks, jobs=2))
    assert sorted(answers) == list(range(62))
    assert answers[0].value == answers[1].value


def test_the_first_task_starts_before_the_others_are_asked_for(tmp_path):
    def tasks():
        yield Task((tmp_path / "started").touch, 60)
        wait_until((tmp_path / "started").exists)
        yield Task(int, 60)

    assert [answer.value for _, answer in run_all(tasks(), jobs=1)] == [None, 0]


def test_later_copies_share_the_libraries_that_one_imported_and_nothing_else():
    sources = [
        "__import__('scipy.linalg') and __import__('colorsys') and None",
        "[x in __import__('sys').modules for x in ('scipy.linalg', 'colorsys')]",
    ]
    tasks = [Task(partial(eval, source), 60, setup=int) for source in sources]
    assert [answer.value for _, answer in run_all(tasks, jobs=1)] == [None, [True, False]]


@pytest.mark.parametrize(("patience", "workers"), [(60, 1), (0, 2)])
def test_only_a_run_that_lasts_starts_more_workers(patience, workers, monkeypatch):
    pool._close(pool._idle)
    monkeypatch.setattr(pool, "_PATIENCE", patience)
    answers = run_all([Task(os.getpid, 60)] * 4, jobs=2)
    assert len({answer.value for _, answer in answers}) == workers


def test_a_job_that_overruns_costs_one_answer():
    answers = dict(run_all([Task(ENDLESS, 0.2), Task(partial(abs, -1), 10)], jobs=1))
    assert (
        answers[0].failure
        == "It ran out of time, and was stopped at the limit of 0.2 s of wall time."
    )
    assert answers[1].value == 1


@linux
def test_memory_is_limited():
    assert "more than 500 MB" in run(Task(partial(bytearray, 2**30), 10, 500)).failure


def test_an_audit_that_verifies_as_it_is_imported_does_not_start_itself_again(tmp_path):
    (tmp_path / "eager.py").write_text("""
from kronproof import Paper
open("imports", "a").write("x")
paper = Paper("eager")
@paper.check("1")
def nothing():
    pass
assert paper.verify()["1"].verdict == "tested"
""")
    assert subprocess.run([sys.executable, "-c", "import eager"], cwd=tmp_path).returncode == 0
    assert (tmp_path / "imports").read_text() == "x"


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


def wait_until(condition):
    for _ in range(600):
        if condition():
            return True
        time.sleep(0.05)
    return False


@linux
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_no_worker_outlives_an_unguarded_script(tmp_path, name):
    script, mark = tmp_path / "script.py", tmp_path / "pid"
    script.write_text(f"""
import os, pathlib, signal
from kronproof import Paper
signal.signal(signal.SIGINT, signal.default_int_handler)
paper = Paper("script")
@paper.check("1", seconds=100)
def endless():
    pathlib.Path({str(mark)!r}).write_text(str(os.getpid()))
    pow(9, 9**9)
paper.verify()
""")
    with subprocess.Popen([sys.executable, script], stderr=subprocess.DEVNULL) as parent:
        try:
            assert wait_until(lambda: mark.exists() and mark.read_text())
        finally:
            parent.send_signal(getattr(signal, name))
    assert wait_until(lambda: not is_running(mark.read_text()))
