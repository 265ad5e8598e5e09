"""The copy that a reader keeps. Offline means that the server answers nothing at all."""

import json
import shutil
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from book._tools.offline import list_edition
from book._tools.serve import Draft, Handler
from book._tools.site import HTML, PATIENCE, edit, ready, run, settle

CONTROL, FIRST, SECOND = "book/play/offline", "book/appendix/glossary", "book/appendix/notation"
BULK = ("live", "search", "mathjax", "notebooks", "_sources", "locales", "reference", "[0-9]*")
KEPT = "The book is kept on this device"


class Host:
    """A copy of the site, which can be republished, and can drop the requests for some files."""

    def __init__(self, folder, handler):
        self.folder, self.sent, self.drops = folder, [], lambda path: False
        host = self

        class Unreliable(handler):
            def do_GET(self):
                if not host.drops(self.path):
                    host.sent.append(self.path)
                    super().do_GET()

            def log_message(self, *_):
                pass

        handler = partial(Unreliable, directory=str(folder.parent))
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}/{folder.name}/"
        Thread(target=self.server.serve_forever, daemon=True).start()

    def rewrite(self, name, word):
        file = self.folder / f"{name}.html"
        file.write_bytes(file.read_bytes().replace(b"</article>", f"{word}</article>".encode()))

    def publish(self, word):
        self.rewrite(FIRST, word)
        self.rewrite(SECOND, word)
        list_edition(self.folder)
        self.sent.clear()


@pytest.fixture
def host(tmp_path, request):
    """Unless a test asks otherwise, the site is cut down, so that it is quick to keep."""
    handler, omitted = getattr(request, "param", (Handler, BULK))
    folder = shutil.copytree(HTML, tmp_path / "guessing", ignore=shutil.ignore_patterns(*omitted))
    list_edition(folder)
    running = Host(folder, handler)
    yield running
    running.server.shutdown()
    running.server.server_close()
    shutil.rmtree(running.folder)


@pytest.fixture
def page(browser, host):
    with browser.new_context() as profile:
        profile.set_default_timeout(PATIENCE)
        page = profile.new_page()
        page.goto(f"{host.url}{CONTROL}.html")
        yield page


def press(page, name):
    page.locator("#offline-copy").get_by_role("button", name=name).click()


def says(page, words):
    expect(page.locator("#offline-copy [role=status]")).to_contain_text(words)


def keep(page):
    press(page, "Keep the book")
    says(page, KEPT)


def go_offline(page, host):
    host.drops = lambda path: True
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def text_of(page, host, name):
    page.goto(f"{host.url}{name}.html")
    return page.locator(".bd-article").inner_text()


def stored(page):
    return page.evaluate(
        """async () => (await Promise.all((await caches.keys()).map(
            async name => (await caches.open(name)).keys()))).flat().map(request => request.url)"""
    )


def test_an_ordinary_visit_installs_nothing(visit, site):
    site.sent.clear()
    page = visit(FIRST)
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    assert not [file for file in site.sent if "search" in str(file) or "worker" in file.name]


def test_the_book_can_go_on_a_home_screen(visit):
    page = visit(FIRST)
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert found["errors"] == [] and manifest["display"] == "standalone"
    addresses = [manifest["start_url"], *(shortcut["url"] for shortcut in manifest["shortcuts"])]
    assert all(page.request.get(urljoin(found["url"], address)).ok for address in addresses)
    for icon in manifest["icons"]:
        page.goto(urljoin(found["url"], icon["src"]))
        size = page.locator("img").evaluate("i => `${i.naturalWidth}x${i.naturalHeight}`")
        assert size == icon["sizes"]


@pytest.mark.parametrize("host", [(Handler, ())], indirect=True)
def test_everything_works_offline(page, host):
    label = page.get_by_role("button", name="Keep the book").inner_text()
    press(page, "Keep the book")
    expect(page.locator("#offline-copy progress")).to_be_visible()
    says(page, KEPT)
    files = [host.folder / url.removeprefix(host.url).split("?")[0] for url in stored(page)]
    assert f"{sum(file.stat().st_size for file in files) / 1e6:.1f} MB" in label

    go_offline(page, host)
    failed = []
    page.context.on("requestfailed", lambda r: "ABORTED" in r.failure or failed.append(r.url))
    page.goto(f"{host.url}search.html?q=indifference")
    expect(page.locator("#search-results li")).to_have_count(10)

    page.goto(host.url)
    page.locator(".doors").get_by_role("link", name="Play Cambio").click()
    page.wait_for_url("**/cambio.html")
    table = ready(page)
    before = table.inner_text()
    table.get_by_role("button", name="Draw").first.click()
    settle(page)
    assert table.inner_text() != before

    # The worker fetches each of these libraries by a synchronous request.
    page.goto(f"{host.url}book/play/solver.html")
    code = "import numpy, sympy\nprint(sympy.factorint(int(numpy.prod([6, 7]))))"
    expect(run(edit(ready(page), code))).to_contain_text("{2: 1, 3: 1, 7: 1}")
    assert [url for url in failed if "service-worker" not in url] == []

    page.goto(f"{host.url}notebooks/keep-them-guessing.zip")
    expect(page.get_by_text("needs a connection")).to_be_visible()


def test_a_new_edition_replaces_the_old_one_whole_or_not_at_all(page, host):
    keep(page)
    count = len(stored(page))
    host.publish("Revised")
    host.drops = lambda path: SECOND in path
    page.reload()
    says(page, "A new edition could not be fetched")
    assert not any("Revised" in text_of(page, host, name) for name in (FIRST, SECOND))

    host.drops = lambda path: False
    page.goto(f"{host.url}{CONTROL}.html")
    says(page, "A new edition has arrived")
    sent = {Path(path).stem for path in host.sent if "mathjax" not in path}  # It was cut out.
    assert sent <= {"service-worker", "glossary", "notation"}

    other = page.context.new_page()
    assert "Revised" not in text_of(other, host, FIRST)
    go_offline(page, host)
    press(page, "Use the new edition")
    expect(other.locator(".bd-article")).to_contain_text("Revised")
    says(page, KEPT)
    assert len(stored(page)) == count
    assert "Revised" in text_of(page, host, SECOND)


def test_a_reader_with_one_tab_gets_the_new_edition_without_asking(page, host):
    keep(page)
    host.publish("Revised")
    page.reload()
    says(page, "A new edition has arrived")
    page.goto(f"{host.url}{FIRST}.html", wait_until="commit")
    expect(page.locator(".bd-article")).to_contain_text("Revised")


def test_a_site_caught_between_editions_is_not_kept_and_a_second_try_carries_on(page, host):
    host.rewrite(FIRST, "Revised")
    press(page, "Keep the book")
    says(page, "The book is not kept yet")
    arrived = {url.removeprefix(host.url).split("?")[0] for url in stored(page)}
    host.publish("")
    press(page, "Try again")
    says(page, KEPT)
    assert arrived and not arrived & {path.removeprefix("/guessing/") for path in host.sent}


def test_a_full_device_is_named_as_the_cause(page, host):
    quota = {"origin": urljoin(host.url, "/").rstrip("/"), "quotaSize": 500_000}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    press(page, "Keep the book")
    says(page, "not enough room")


def test_the_copy_can_be_removed_and_kept_again(page, host):
    keep(page)
    press(page, "Remove the copy")
    says(page, "The copy is removed")
    assert stored(page) == [] and page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    keep(page)
    go_offline(page, host)
    assert "Glossary" in text_of(page, host, FIRST)


@pytest.mark.parametrize("host", [(Draft, BULK)], indirect=True)
def test_an_author_sees_the_latest_build_even_with_a_copy_kept(page, host):
    keep(page)
    text_of(page, host, FIRST)
    host.rewrite(FIRST, "Revised")
    assert "Revised" in text_of(page, host, FIRST)
    go_offline(page, host)
    assert "Notation" in text_of(page, host, SECOND)
