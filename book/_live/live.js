// Brings each cell tagged "live" to life. Python holds the widgets and sends them as HTML; the page
// patches that in, and sends back what the reader does.
(() => {
  const plan = JSON.parse(document.getElementById("live-plan").textContent);
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const isText = control => control.matches("textarea, input[type=text]");

  class Experiment {
    started = false;
    waiting = []; // What the reader did while Python was busy.
    sent = null;

    constructor(element, cell) {
      Object.assign(this, { element, cell, frame: element.querySelector(".gl-frame") });
      this.notice = make("div", { className: "live-notice", role: "status" });
      this.frame.before(this.notice);
      this.frame.tabIndex = -1;
      for (const type of ["input", "change", "click"]) {
        this.frame.addEventListener(type, event => this.hear(event));
      }
      this.frame.addEventListener("submit", event => event.preventDefault());
      this.show("loading", "This starts when you reach it.");
    }

    show(state, ...notice) {
      this.element.dataset.live = state;
      this.frame.disabled = state !== "ready";
      this.notice.replaceChildren(...notice);
    }

    startButton(textContent) {
      return make("button", { textContent, onclick: () => (this.frame.focus(), this.start()) });
    }

    start() {
      if (this.started) return;
      Object.assign(this, { started: true, waiting: [], sent: {} });
      this.bar = make("progress", { ariaLabel: "Loading Python" });
      this.show("loading", "Starting Python…", this.bar);
      python.send({ type: "start", cell: this.cell, source: this.frame.dataset.source ?? plan.cells[this.cell] });
    }

    fail(words, reason) {
      this.started = false;
      const cause = make("small", { textContent: reason.trim().split("\n").at(-1) });
      this.show("failed", words, this.startButton("Try again"), cause);
      console.warn(reason);
    }

    async hear({ type, target }) {
      const control = target.closest("[data-widget]");
      if (!control) return;
      const onChange = control.matches("[data-when-finished], [type=file]");
      if (type !== (control.type === "button" ? "click" : onChange ? "change" : "input")) return;
      let value = control.type === "checkbox" ? control.checked : control.value;
      if (isText(control)) control.defaultValue = value;
      if (control.type === "file") {
        // One byte past the limit is enough for Python to refuse a file.
        const start = file => file.slice(0, Number(control.dataset.limit) + 1).arrayBuffer();
        const read = async file => ({ name: file.name, content: new Uint8Array(await start(file)) });
        value = await Promise.all([...control.files].map(read));
        if (!value.length) return;
        control.value = "";
      }
      const widget = Number(control.dataset.widget);
      // Every click and file counts, but of a dragged slider only the last value does.
      if (!["button", "file"].includes(control.type) && this.waiting.at(-1)?.widget === widget) this.waiting.pop();
      this.waiting.push({ type: "use", cell: this.cell, widget, value });
      if (!this.sent) this.sendNext();
    }

    sendNext() {
      this.sent = (this.started && this.waiting.shift()) || null;
      if (this.sent) python.send(this.sent);
      this.element.toggleAttribute("data-pending", Boolean(this.sent));
    }

    // Python's reply must not undo what the reader has done since.
    isAhead(control) {
      const widget = Number(control.dataset.widget);
      const unanswered = this.working ? [this.sent, ...this.waiting] : this.waiting;
      if (control.type !== "button" && unanswered.some(use => use?.widget === widget)) return true;
      return isText(control) && control.value !== control.defaultValue;
    }

    paint(html, working) {
      if (!this.started) return;
      const focused = this.frame.contains(document.activeElement) && document.activeElement;
      const redrawn = [];
      morphdom(this.frame.firstElementChild, html, {
        getNodeKey: node => node.dataset?.key,
        onNodeAdded: node => node.dataset?.sum && redrawn.push(node),
        onBeforeElUpdated: (from, to) => {
          if (from.dataset.widget) return !this.isAhead(from);
          if (from.matches("details.gl-fold")) to.open = from.open;
          if (!from.dataset.sum) return true;
          if (from.dataset.sum !== to.dataset.sum) {
            window.MathJax?.typesetClear?.([from]);
            from.dataset.sum = to.dataset.sum;
            from.replaceChildren(...to.childNodes);
            redrawn.push(from);
          }
          from.className = to.className;
          return false;
        },
      });
      this.working = working;
      // A screen reader waits for the final estimate.
      this.frame.querySelector(".gl-status").ariaBusy = Boolean(this.frame.querySelector(".gl-busy"));
      this.show("ready");
      if (focused && (!focused.isConnected || focused.disabled)) this.frame.focus({ preventScroll: true });
      // Where the pressed control has gone, an experiment can name the natural next one.
      if (document.activeElement === this.frame) this.frame.querySelector(".gl-home:enabled")?.focus({ preventScroll: true });
      const maths = redrawn.filter(panel => /\\[([]/.test(panel.textContent));
      if (maths.length) MathJax.startup.promise.then(() => MathJax.typesetPromise(maths));
    }
  }

  const python = new Python(plan, ({ type, cell, html, working, reason, share, name }) => {
    const started = experiments.filter(experiment => experiment.started);
    if (type === "paint") experiments[cell].paint(html, working);
    if (type === "done") experiments[cell].sendNext();
    if (type === "failed") experiments[cell].fail("This experiment ran into an error.", reason);
    for (const experiment of started) {
      if (type === "progress") experiment.bar.value = 0.9 * share;
      if (type === "crashed") experiment.fail("Python could not be loaded. Check your connection.", reason);
      if (type === "fetching" && experiment.sent?.type) {
        experiment.notice.replaceChildren(`Loading ${name}…`, make("progress", { ariaLabel: name }));
      }
    }
  });

  // Exercises come last, so that a live cell's number is its place in the plan.
  const cells = [".cell.tag_live", ".tag_exercise:has(.gl-frame)"].flatMap(kind => [...document.querySelectorAll(kind)]);
  const experiments = cells.map((element, cell) => new Experiment(element, cell));

  if (location.protocol === "file:") {
    const words = "A browser will not run experiments from a file. In the book’s folder run “make serve” "
      + "(on Windows, “py -m book._tools.serve”), and open the address that it prints.";
    experiments.forEach(experiment => experiment.show("failed", words));
  } else if (navigator.connection?.saveData) {
    for (const experiment of experiments) {
      experiment.show("loading", "This needs to download Python.", experiment.startButton("Start it"));
    }
  } else {
    const nearScreen = new IntersectionObserver(entries => {
      for (const { target } of entries.filter(entry => entry.isIntersecting)) {
        nearScreen.unobserve(target);
        experiments[cells.indexOf(target)].start();
      }
    }, { rootMargin: "150% 0px" });
    cells.forEach(cell => nearScreen.observe(cell));
  }
})();
