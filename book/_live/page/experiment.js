// An experiment on the page. Python holds its widgets and sends them as HTML; the page patches that
// in, and sends back what the reader does.
import morphdom from "morphdom";
import { button, make, typeset } from "./dom.js";

const isText = control => control.matches("textarea, input[type=text]");

export class Experiment {
  started = false;
  waiting = []; // What the reader did while Python was busy.
  sent = null;

  // Without a `source`, the experiment is one that a reader's cell has made already.
  constructor(python, number, element, source) {
    Object.assign(this, { python, number, element, source, frame: element.querySelector(".gl-frame") });
    this.notice = make("div", { className: "live-notice", role: "status" });
    this.frame.before(this.notice);
    this.frame.tabIndex = -1;
    for (const type of ["input", "change", "click"]) {
      this.frame.addEventListener(type, event => this.hear(event));
    }
    this.frame.addEventListener("submit", event => event.preventDefault());
    this.show("loading", "This starts when you reach it.");
    this.listen();
  }

  listen() {
    const on = (type, act) => this.python.on(type, message => {
      if (this.started && (message.number ?? this.number) === this.number) act(message);
    });
    on("paint", ({ html, working }) => this.paint(html, working));
    on("failed", ({ reason }) => this.fail("This experiment ran into an error.", reason));
    on("crashed", ({ reason }) => this.fail("Python could not be loaded. Check your connection.", reason));
    on("killed", () => this.fail("This experiment was stopped.", ""));
    on("progress", ({ share }) => (this.bar.value = 0.9 * share));
    on("fetching", ({ name }) => {
      if (this.sent) this.notice.replaceChildren(`Loading ${name}…`, make("progress", { ariaLabel: name }));
    });
  }

  show(state, ...notice) {
    this.element.dataset.live = state;
    this.frame.disabled = state !== "ready";
    this.notice.replaceChildren(...notice);
  }

  startButton(textContent) {
    return button(textContent, () => (this.frame.focus(), this.start()));
  }

  start() {
    if (this.started) return;
    Object.assign(this, { started: true, waiting: [] });
    this.bar = make("progress", { ariaLabel: "Loading Python" });
    this.show("loading", "Starting Python…", this.bar);
    this.send(this.source ? { type: "start", source: this.source } : { type: "show" });
  }

  close() {
    if (this.started) this.python.ask({ type: "close", number: this.number });
    this.started = false;
  }

  fail(words, reason) {
    this.started = false;
    const cause = make("small", { textContent: reason.trim().split("\n").at(-1) });
    this.show("failed", words, this.source ? this.startButton("Try again") : " Run its cell again.", cause);
    if (reason) console.warn(reason);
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
    this.waiting.push({ type: "use", widget, value });
    if (!this.sent) this.sendNext();
  }

  async send(request) {
    this.sent = request;
    await this.python.ask({ ...request, number: this.number });
    if (this.sent === request) this.sendNext();
  }

  sendNext() {
    this.sent = null;
    if (this.started && this.waiting.length) this.send(this.waiting.shift());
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
    typeset(redrawn);
  }
}
