import json
import os
import signal
import socket
import subprocess
import sys
import time

import pytest
from distributed import Client

from gamelib.experiments import pools, simulate


@pytest.fixture
def cluster(tmp_path):
    """The address of a real scheduler with two workers, all on loopback."""
    file, processes = tmp_path / "scheduler.json", []

    def start(*arguments):
        shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", "dask", *arguments, *shared, "--scheduler-file", file]
        processes.append(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))

    try:
        start("scheduler", "--port", "0")
        for _ in range(2):
            start("worker", "--nthreads", "1", "--no-nanny", "--local-directory", tmp_path)
        for _ in range(1200):
            if file.exists() and file.read_text().endswith("}"):
                break
            time.sleep(0.1)
        address = json.loads(file.read_text())["address"]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_that_loses_a_worker_gives_the_same_result(dice, cluster):
    address, workers = cluster
    victim = workers[0].pid

    def die_in_the_middle(first_deal, deals):
        if os.getpid() == victim and first_deal > 100:
            os.kill(victim, signal.SIGKILL)

    match = dice(pause=0.001, on_batch=die_in_the_middle)
    result = simulate(match, 4_000, seed=3, scheduler=address)
    assert workers[0].wait(timeout=10) == -signal.SIGKILL
    assert result == simulate(dice(), 4_000, seed=3, workers=1)


def test_a_missing_scheduler_is_reported(dice, monkeypatch):
    monkeypatch.setattr(pools, "CONNECT_TIMEOUT", 0.3)
    with socket.socket() as reserved:  # ours, and not listening
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        with pytest.raises(ConnectionError, match=f"no Dask scheduler answers at {address}"):
            simulate(dice(), 10, scheduler=address)


def test_without_dask_the_message_names_the_extra(dice, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ValueError, match="`cluster` extra"):
        simulate(dice(), 10, scheduler="unused")
