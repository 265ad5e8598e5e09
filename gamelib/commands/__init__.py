"""One module a subcommand of `gamelib`, each with `configure(parser)` and `run(args)`."""

from pathlib import Path


def check_figure(path: Path | None) -> None:
    """Refuse a `--plot` that cannot be drawn, before any work is done."""
    if path and path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise ValueError(f"cannot tell the format of {path}: end it in .png, .svg or .pdf")
