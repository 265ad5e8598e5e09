"""An experiment: controls, a display that follows them, and a sentence that reports the result."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from html import escape
from typing import Any

import ipywidgets as ipw

from gamelib import prose
from gamelib.widgets.kit.markup import Markup
from gamelib.widgets.kit.parts import Widget, column, row, set_classes, set_visible, stylesheet
from gamelib.widgets.kit.versions import Files, Picker, check_size, label_as_text

Action = Callable[[], object]


class Experiment:
    """Subclass this: make controls, pass them to `arrange`, and draw in `refresh`.

    `refresh` runs after every use of a control. A `ValueError` there, or in a control's action,
    is the reader's slip and is shown as advice. Any other error is ours, and is a failure.
    """

    def __init__(self, title: str) -> None:
        self.title = title
        self.source = ""  # Code that makes this experiment, where its cell's code will not do.
        self.message = ""
        self.failure: Exception | None = None
        self.on_update: Action = lambda: None
        self.markup = Markup()
        self.widget = set_classes(ipw.Box(), "gl-experiment")
        self._status = set_classes(ipw.HTML(), "gl-status")
        self._progress = ipw.FloatProgress(max=1, description="Progress")
        self._busy = row(self._progress, self.button("Stop", self.stop), classes="gl-busy")
        self._job: asyncio.Task[None] | None = None
        self._updating = False
        set_visible(self._busy, False)

    def arrange(self, *parts: Widget, below: Iterable[Widget] = ()) -> None:
        """Stack the parts, the result sentence and what goes `below`; draw the opening state."""
        style = set_classes(ipw.HTML(f"<style>{stylesheet()}</style>"), "gl-style")
        heading = set_classes(ipw.HTML(escape(self.title)), "gl-title")
        self.widget.children = (style, heading, column(*parts), self._busy, self._status, *below)
        self._respond()
        if self.failure:
            raise self.failure

    def refresh(self) -> None:
        """Bring the display up to date."""

    def say(self, message: str, *, problem: bool = False) -> None:
        """Report the result in plain text. A screen reader announces it."""
        self.message = message
        self._status.value = escape(message)
        classes = ["gl-status", "gl-problem"] if problem else ["gl-status"]
        set_classes(self._status, *classes)

    # Controls. Each takes an optional action, which runs before `refresh`.

    def slider(
        self,
        label: str,
        value: Any,
        values: Iterable[Any],
        show: Callable[[Any], str] = str,
        action: Action | None = None,
    ) -> Widget:
        """A slider over exact values."""
        options = [(show(option), option) for option in values]
        return self._watch(ipw.SelectionSlider(options=options, value=value), label, action)

    def percent_slider(
        self, label: str, value: Fraction, step: int = 1, action: Action | None = None
    ) -> Widget:
        """A slider from 0% to 100% whose value is a `Fraction`."""
        shares = [Fraction(k, 100) for k in range(0, 101, step)]
        return self.slider(label, value, shares, prose.percent, action)

    def choice(
        self, label: str, options: Mapping[str, Any], value: Any, action: Action | None = None
    ) -> Widget:
        """A few options, all in view."""
        buttons = ipw.ToggleButtons(options=list(options.items()), value=value)
        return self._watch(buttons, label, action)

    def menu(
        self, label: str, options: Mapping[str, Any], value: Any, action: Action | None = None
    ) -> Widget:
        return self._watch(ipw.Dropdown(options=list(options.items()), value=value), label, action)

    def switch(self, label: str, value: bool = False, action: Action | None = None) -> Widget:
        return self._watch(ipw.Checkbox(value, indent=False), label, action)

    def text(
        self,
        label: str,
        value: str = "",
        action: Action | None = None,
        *,
        lines: int = 1,
        as_typed: bool = True,
    ) -> Widget:
        """A box to type in. It reports each key, or with `as_typed` off, the finished entry."""
        box = ipw.Text(value) if lines == 1 else ipw.Textarea(value, rows=lines)
        box.continuous_update = as_typed
        return self._watch(box, label, action)

    def button(
        self, label: str, action: Action | None = None, *, classes: str = "", spoken: str = ""
    ) -> Widget:
        """`spoken` is what a screen reader says, where the label alone would not do."""
        button = ipw.Button(description=label, tooltip=spoken)
        button.on_click(lambda _: self._respond(action))
        return set_classes(button, "gl-button", *classes.split())

    def upload(
        self,
        label: str,
        read: Callable[[str, bytes], object],
        accept: str = "",
        *,
        multiple: bool = False,
    ) -> Widget:
        """A button that hands `read` the name and the bytes of each file that the reader picks."""

        def read_all(files: Files) -> None:
            check_size(files)
            for name, content in files:
                read(name, content)

        picker = Picker(
            label, lambda files: self._respond(lambda: read_all(files)), accept, multiple
        )
        return set_classes(picker, "gl-button")

    # Long work.

    def run(self, steps: Iterable[float | None], pause: float = 0) -> None:
        """Take short steps in the background, and let the reader act between them.

        A step draws its own result. If it yields the share of the work that is done, the reader
        gets a progress bar and a Stop button. Where no event loop runs, this waits for the end.
        """
        self.stop()
        try:
            self._job = asyncio.get_running_loop().create_task(self._work(iter(steps), pause))
        except RuntimeError:
            list(steps)

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None
        set_visible(self._busy, False)

    @property
    def working(self) -> bool:
        return self._job is not None

    async def _work(self, steps: Iterator[float | None], pause: float) -> None:
        while self._job is asyncio.current_task():
            await asyncio.sleep(pause or 0.002)  # A real wait, in which messages are delivered.
            with self._update():
                try:
                    done = next(steps)
                except StopIteration:
                    self.stop()
                else:
                    self._progress.value = done or 0
                    set_visible(self._busy, done is not None)

    def _watch(self, control: Widget, label: str, action: Action | None) -> Widget:
        label_as_text(control, label)
        control.observe(lambda _: self._respond(action), "value")
        return set_classes(control, "gl-control")

    def _respond(self, action: Action | None = None) -> None:
        # A control that the experiment sets itself is not a new request.
        if not self._updating:
            with self._update():
                if action:
                    action()
                self.refresh()

    @contextmanager
    def _update(self) -> Iterator[None]:
        self._updating, self.failure = True, None
        try:
            yield
        except ValueError as slip:
            self.stop()
            self.say(str(slip), problem=True)
        except Exception as error:
            self.stop()
            self.failure = error
            self.say(f"Something went wrong ({error!r}). Run the cell again.", problem=True)
        finally:
            self._updating = False
            self.on_update()

    def html(self) -> str:
        """The experiment as it stands, in plain HTML."""
        return self.markup.render(self.widget)

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        # The HTML is what a reader sees until Python is running, and in print.
        source = f' data-source="{escape(self.source)}"' if self.source else ""
        still = f'<fieldset class="gl-frame" disabled aria-label="{escape(self.title)}"{source}>'
        return {
            "application/vnd.jupyter.widget-view+json": {
                "version_major": 2,
                "version_minor": 0,
                "model_id": self.widget.model_id,
            },
            "text/html": f"{still}{self.html()}</fieldset>",
            "text/plain": f"Experiment: {self.title}",
        }
