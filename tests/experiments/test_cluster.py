import json
import os
import signal
import socket
import subprocess
import sys
import time

import pytest
from distributed import Client

from gamelib.cli import main
from gamelib.experiments import Unfinished, cluster, simulate


@pytest.fixture
def start_cluster(tmp_path):
    """Starts a real scheduler and its workers, all on loopback, and returns the address too."""
    file, processes = tmp_path / "scheduler.json", []

    def start(*arguments, has_gamelib):
        shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        hide = "pass" if has_gamelib else "sys.modules['gamelib'] = None"
        script = f"import sys; {hide}; from dask.__main__ import main; main()"
        command = [sys.executable, "-c", script, *arguments, *shared, "--scheduler-file", file]
        processes.append(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))

    def start_all(workers, has_gamelib=True):
        start("scheduler", "--port", "0", has_gamelib=False)  # which it never needs
        for _ in range(workers):
            options = ["--nthreads", "1", "--no-nanny", "--local-directory", tmp_path]
            start("worker", *options, has_gamelib=has_gamelib)
        for _ in range(1200):
            if file.exists() and file.read_text().endswith("}"):
                break
            time.sleep(0.1)
        address = json.loads(file.read_text())["address"]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(workers, timeout=120)
        return address, *processes

    yield start_all
    for process in processes:
        process.kill()
        process.wait()


def test_a_cluster_survives_a_lost_worker_and_a_lost_scheduler_keeps_the_games(dice, start_cluster):
    address, scheduler, worker, _ = start_cluster(workers=2)
    victim, hub = worker.pid, scheduler.pid

    def die_in_the_middle(first_deal, deals):
        if os.getpid() == victim and first_deal > 100:
            os.kill(victim, signal.SIGKILL)

    match = dice(pause=0.001, on_batch=die_in_the_middle)
    result = simulate(match, 4_000, seed=3, scheduler=address)
    assert worker.wait(timeout=10) == -signal.SIGKILL
    assert result == simulate(dice(), 4_000, seed=3, workers=1)

    def end_the_scheduler(first_deal, deals):
        if first_deal > 100:
            os.kill(hub, signal.SIGKILL)

    with pytest.raises(Unfinished, match=f"scheduler at {address} was lost") as stop:
        simulate(dice(pause=0.001, on_batch=end_the_scheduler), 10**6, scheduler=address)
    assert stop.value.result == simulate(dice(), stop.value.result.games, workers=1)


def test_the_command_sends_a_files_neighbours_and_reports_a_lost_scheduler(
    start_cluster, tmp_path, capsys
):
    address, scheduler, _ = start_cluster(workers=1)
    folder = tmp_path / "mine"
    folder.mkdir()
    (folder / "helper.py").write_text("def last(view):\n    return view.legal_moves()[-1]\n")
    (folder / "bot.py").write_text("""
import os, helper
os.remove(helper.__file__)  # as on a worker with a disk of its own
def play(view):
    return helper.last(view)
""")
    (folder / "bad.py").write_text(f"""
import os
def leave(view):
    os._exit(0)
def cut(view):
    if view.random() < 0.002:
        os.kill({scheduler.pid}, 9)
    return view.legal_moves()[-1]
""")

    def command(strategy, games):
        line = f"simulate cambio --games {games} --json --scheduler {address} --strategies"
        return main([*line.split(), f"{folder / strategy},guide"]), *capsys.readouterr()

    status, out, _ = command("bot.py:play", 20)
    assert (status, json.loads(out)["games"]) == (0, 20)
    status, _, err = command("bad.py:leave", 20)
    assert status == 2
    assert "bad.py, line 4: it tried to end the program" in err
    status, out, err = command("bad.py:cut", 10**6)
    assert (status, json.loads(out)["interrupted"]) == (2, True)
    assert err.endswith(f"gamelib: the Dask scheduler at {address} was lost\n")
    assert "Traceback" not in err


def test_workers_without_gamelib_are_named_as_the_cause(dice, start_cluster):
    address, *_ = start_cluster(workers=1, has_gamelib=False)
    with pytest.raises(ConnectionError, match="every worker needs the same version of gamelib"):
        simulate(dice(), 100, scheduler=address)


def test_a_missing_scheduler_is_reported(dice, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_TIMEOUT", 0.3)
    with socket.socket() as reserved:  # ours, and not listening
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        with pytest.raises(ConnectionError, match=f"no Dask scheduler answers at {address}"):
            simulate(dice(), 10, scheduler=address)


def test_without_dask_the_message_names_the_extra(dice, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ValueError, match="`cluster` extra"):
        simulate(dice(), 10, scheduler="unused")
