"""How long each notebook takes to run from top to bottom, its kernel's start included."""

from itertools import pairwise
from time import perf_counter

import nbformat
from nbclient import NotebookClient

from book._tools.site import ROOT, pages

if __name__ == "__main__":
    print("| Notebook | Seconds | Slowest cell (s) |\n|---|--:|--:|")
    for path in (ROOT / f"{page}.ipynb" for page in pages()):
        if path.exists():
            marks: list[float] = []
            client = NotebookClient(nbformat.read(path, 4), timeout=600)
            client.on_cell_start = lambda marks=marks, **_: marks.append(perf_counter())
            start = perf_counter()
            client.execute(cwd=str(path.parent))
            slowest = max(after - before for before, after in pairwise(marks))
            print(f"| {path.stem} | {perf_counter() - start:.1f} | {slowest:.1f} |", flush=True)
