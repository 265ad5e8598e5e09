import pytest

from book._tools.site import PATIENCE, chromium, served


@pytest.fixture(scope="session")
def site():
    with served() as running:
        yield running


# Playwright runs an event loop, which must not outlive these tests and meet the widgets' own.
@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser, site):
    """Opens a page in a new profile. Its `problems` collects errors and requests to other hosts."""
    profiles = []

    def open_page(name, prepare=lambda profile: None, **settings):
        profile = browser.new_context(**settings)
        profile.set_default_timeout(PATIENCE)
        profiles.append(profile)
        prepare(profile)
        page = profile.new_page()
        problems = page.problems = []
        inside = (site.url, "data:", "blob:", "file:")
        profile.on("request", lambda r: r.url.startswith(inside) or problems.append(r.url))
        profile.on("response", lambda r: r.status >= 400 and problems.append(r.url))
        page.on("console", lambda m: m.type in ("error", "warning") and problems.append(m.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.goto(name if ":" in name else f"{site.url}{name}.html")
        return page

    yield open_page
    for profile in profiles:
        profile.close()
