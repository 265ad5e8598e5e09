// The page as a notebook: runs cells for the reader, and marks the outputs that an edit has outdated.
import { Cell } from "./cell.js";
import { button, make } from "./dom.js";
import { editSlots, strayEdits } from "./keeping.js";
import { Python } from "./python.js";

const PATIENCE = 2500; // Milliseconds for code to heed Stop, before its Python is thrown away.

export class Notebook {
  queue = Promise.resolve();
  waiting = new Set();
  signatures = [];

  constructor(plan, cells) {
    this.plan = plan;
    this.python = new Python(plan);
    const slots = editSlots(cells.map(cell => cell.source));
    this.cells = cells.map((cell, number) => new Cell(this, number, { ...cell, slot: slots[number] }));
    document.querySelector(".bd-article h1").after(...strayEdits(slots));
    const on = (type, act) => this.python.on(type, act);
    on("begun", ({ cell, signature }) => this.cells[cell].begin(signature));
    on("output", message => this.cells[message.cell].add(message));
    on("fault", message => this.cells[message.cell].fault(message));
    on("signatures", ({ signatures }) => (this.signatures = signatures));
    on("fetching", ({ name }) => this.running?.say(`Loading ${name}…`));
    on("fetched", () => this.running?.say("Running…"));
    on("crashed", ({ reason }) => this.lose(`Python stopped, or could not be loaded. Run tries again.\n${reason}`));
    on("killed", () => this.lose("You stopped it. Python had to start afresh, and your edits are kept."));
    // An experiment may be playing a reader's own strategy, which may never return.
    on("stuck", ({ stuck }) => {
      for (const cell of this.cells.filter(cell => cell.experiments.length && !this.waiting.has(cell))) {
        cell.say(stuck && !this.running ? "Running…" : "");
      }
    });
    for (const link of document.querySelectorAll(".btn-download-source-button")) {
      link.addEventListener("click", event => {
        if (!this.cells.some(cell => cell.edited)) return;
        event.preventDefault();
        this.download(link.href);
      });
    }
  }

  get sources() {
    return this.cells.map(cell => cell.source);
  }

  // Starts Python while the reader types. None of the page's code runs.
  prepare() {
    return (this.prepared ??= (async () => {
      const sources = this.cells.map(cell => cell.original);
      this.python.ask({ type: "prepare", libraries: this.plan.libraries });
      await this.python.ask({ type: "compare", sources });
      this.cells.forEach((cell, number) => {
        cell.bookSignature ??= this.signatures[number];
        if (!cell.output) cell.signature = cell.bookSignature ?? "";
      });
    })());
  }

  run(cells) {
    for (const cell of cells.filter(cell => !this.waiting.has(cell))) {
      this.waiting.add(cell);
      cell.element.toggleAttribute("data-running", true);
      cell.say("Waiting for Python…");
      this.queue = this.queue.then(() => this.execute(cell));
    }
  }

  async execute(cell) {
    if (this.waiting.has(cell)) {
      this.running = cell;
      await this.prepare();
    }
    if (this.waiting.has(cell)) {
      cell.say("Running…");
      // A busy worker hears no message, but it can look whether this address still answers.
      this.permit = URL.createObjectURL(new Blob());
      const shown = this.cells.map(other => (other.hidden ? "hidden" : other.signature));
      await this.python.ask({ type: "run", sources: this.sources, cell: cell.number, shown, permit: this.permit });
      URL.revokeObjectURL(this.permit);
      clearTimeout(this.deadline);
      this.permit = undefined;
    }
    this.running = undefined;
    this.waiting.delete(cell);
    this.cells.forEach(other => other.finish());
    cell.say("");
    if (cell.editor) this.latest = cell;
    if (this.prepared && !this.waiting.size) await this.compare();
    cell.element.toggleAttribute("data-running", this.waiting.has(cell));
  }

  stop() {
    for (const cell of this.waiting) cell.say(cell === this.running ? "Stopping…" : "");
    this.waiting.clear();
    if (!this.permit) return this.python.kill();
    URL.revokeObjectURL(this.permit);
    clearTimeout(this.deadline);
    this.deadline = setTimeout(() => this.python.kill(), PATIENCE);
  }

  lose(text) {
    this.prepared = undefined;
    this.waiting.clear();
    for (const cell of this.cells) if (cell.editor) cell.say("");
    this.running?.begin("");
    this.running?.fault({ text, line: 0 });
  }

  async compare() {
    await this.prepare();
    if (!this.prepared) return;
    await this.python.ask({ type: "compare", sources: this.sources });
    const shown = this.cells.filter(cell => !cell.hidden);
    for (const cell of shown) {
      const now = this.signatures[cell.number];
      // Once the edits that a cell rested on are undone, the book's own output is right again.
      if (now === cell.bookSignature && now !== cell.signature && !cell.failed) cell.restore();
      cell.outdated = now !== cell.signature && !cell.failed && Boolean(cell.output ?? cell.stored);
      cell.element.classList.toggle("is-outdated", cell.outdated);
    }
    const outdated = shown.filter(cell => cell.outdated);
    const rerun = () => button("Rerun outdated cells", () => this.run(outdated));
    for (const cell of shown) {
      if (cell.outdated) cell.annotate(make("span", {}, "An edit has outdated this output."), rerun());
      else if (cell === this.latest && this.cells.some(other => other.edited)) {
        cell.annotate(...this.summary(outdated.length, rerun));
      } else cell.annotate();
    }
  }

  summary(outdated, rerun) {
    const count = outdated === 1 ? " One output is now outdated." : ` ${outdated} outputs are now outdated.`;
    const words = `The numbers in the text and the exercises stay the book’s.${outdated ? count : ""}`;
    const download = button("Download this notebook", () => this.download(this.plan.notebook));
    return [make("span", {}, words), ...(outdated ? [rerun()] : []), download];
  }

  async download(address) {
    await this.compare();
    const notebook = await fetch(address).then(response => response.json()).catch(() => null);
    if (!notebook) return alert("The notebook could not be downloaded. Check your connection.");
    for (const copy of notebook.cells) {
      const cell = this.cells.find(({ id }) => id === copy.id);
      if (cell?.edited) copy.source = cell.source;
      // A stored output would pass for the result of the edited code.
      if (cell?.edited || (cell && this.signatures[cell.number] !== cell.bookSignature)) {
        Object.assign(copy, { outputs: [], execution_count: null });
      }
    }
    const href = URL.createObjectURL(new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" }));
    make("a", { href, download: address.split("/").at(-1) }).click();
  }
}
