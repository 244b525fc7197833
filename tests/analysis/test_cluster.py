"""Grading on a Dask cluster that the test starts on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time

import pytest

from scopa_logs.analysis import executors
from scopa_logs.support.errors import ScopaError
from tests.games import COMMAND, save, simulated

distributed = pytest.importorskip("distributed", reason="the cluster extra is not installed")
ON_LOOPBACK = {
    "host": "127.0.0.1",
    "dashboard_address": None,
    "worker_dashboard_address": "127.0.0.1:0",
    "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0", "dashboard": False},
}


def test_the_grades_are_identical_and_a_lost_worker_loses_nothing(run, rows):
    run("load", save("a.jsonl", *(simulated(seed=seed) for seed in range(48))))
    shutil.copy("scopa.duckdb", "local.duckdb")
    run("analyze", "--effort", "quick", "--db", "local.duckdb")
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **ON_LOOPBACK) as cluster,
        distributed.Client(cluster) as client,
    ):
        workers = client.run(os.getpid)
        command = [
            *COMMAND,
            "analyze",
            "--effort",
            "quick",
            "--scheduler",
            cluster.scheduler_address,
        ]
        analysis = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        while not (busy := [worker for worker, tasks in client.processing().items() if tasks]):
            assert analysis.poll() is None
            time.sleep(0.02)
        os.kill(workers[busy[0]], signal.SIGKILL)
        assert "in 48 games" in analysis.communicate(timeout=300)[0]
    query = "from decisions order by all"
    assert rows(query) == rows(query, "--db", "local.duckdb")


def test_a_missing_extra_or_scheduler_gets_a_clear_message(run, monkeypatch):
    run("load", save("a.jsonl", simulated()))
    monkeypatch.setattr(executors, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        assert "no Dask scheduler answers" in run("analyze", "--scheduler", address, code=2).err
        monkeypatch.setitem(sys.modules, "distributed", None)
        assert "cluster extra" in run("analyze", "--scheduler", address, code=2).err


def test_a_worker_is_waited_for_but_not_for_ever(monkeypatch):
    options = {"protocol": "tcp", "processes": False, "threads_per_worker": 1, **ON_LOOPBACK}
    with distributed.LocalCluster(n_workers=0, **options) as cluster:
        address = cluster.scheduler_address
        with monkeypatch.context() as impatient:
            impatient.setattr(executors, "_WORKER_SECONDS", 0.1)
            with pytest.raises(ScopaError, match="no workers"), executors.on_cluster(address, 1):
                pass

        wait = distributed.Client.wait_for_workers

        def start_one_and_wait(client, *arguments, **keywords):
            cluster.scale(1)
            return wait(client, *arguments, **keywords)

        monkeypatch.setattr(distributed.Client, "wait_for_workers", start_one_and_wait)
        with executors.on_cluster(address, jobs=None) as mapper:
            assert list(mapper(abs, [-1, -2])) == [1, 2]
