"""A chapter's experiment in a real JupyterLab."""

import json
import os
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

from book._tools.site import PATIENCE, ROOT


@pytest.fixture
def lab(tmp_path):
    """The address of a JupyterLab that holds chapter 1's first experiment."""
    notebook = nbformat.read(ROOT / "book/mixed/01-why-randomise.ipynb", 4)
    notebook.cells = [c for c in notebook.cells if "live" in c.metadata.get("tags", ())][:1]
    notebook.cells[0].outputs = []
    nbformat.write(notebook, tmp_path / "chapter.ipynb")
    folders = {
        f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("CONFIG", "RUNTIME", "DATA")
    }
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--LabApp.news_url=",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | folders) as server:
        while not (started := list(tmp_path.glob("RUNTIME/jpserver-*-open.html"))):
            assert server.poll() is None
            time.sleep(0.2)
        info = json.loads(next(started[0].parent.glob("jpserver-*.json")).read_text())
        yield f"{info['url']}lab/tree/chapter.ipynb?token={info['token']}"
        server.terminate()


def test_experiment_plays_and_takes_and_gives_a_file(browser, lab, tmp_path):
    page = browser.new_page(viewport={"width": 1280, "height": 1200})
    page.set_default_timeout(PATIENCE)
    page.goto(lab)
    expect(page.get_by_text("| Idle")).to_be_visible()
    page.locator(".jp-CodeCell .jp-InputPrompt").click()
    page.keyboard.press("Control+Enter")
    status = page.locator(".gl-status")

    page.get_by_role("button", name="Tails").click()
    expect(status).to_contain_text("You played tails")

    page.get_by_text("More ways to play").click()
    record = {"game": "pennies", "version": 1, "rounds": ["HT", "HH", "TH"]}
    (file := tmp_path / "mine.json").write_text(json.dumps(record))
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load saved rounds").click()
    chooser.value.set_files(file)
    expect(status).to_contain_text("won 2 of 3")

    with page.expect_download() as saved:
        page.get_by_text("Save these rounds").click()
    assert json.loads(saved.value.path().read_text()) == record
