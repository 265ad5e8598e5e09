"""Show the built book on this machine: `python -m book._tools.serve [PORT]`."""

import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

# On Windows, Python takes these from the registry, where .js is often plain text.
TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}


class Handler(SimpleHTTPRequestHandler):
    extensions_map = TYPES


class Draft(Handler):
    """Tells the browser's cache, and a copy kept for use offline, to ask for the latest build."""

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        self.send_header("Book-Draft", "yes")
        super().end_headers()


def serve(folder: Path, port: int) -> None:
    if not folder.exists():
        sys.exit(f"{folder} is missing: build the book first.")
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), partial(Draft, directory=str(folder)))
    except OSError as error:
        sys.exit(f"Port {port} cannot be used ({error.strerror}). Choose another.")
    print(f"The book is at http://localhost:{server.server_port}/. Press Ctrl+C to stop.")
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    serve(Path(__file__).parents[2] / "_build" / "html", int(sys.argv[1]) if sys.argv[1:] else 8000)
