// One code cell: its editor, its buttons and its output.
import { button, make, typeset } from "./dom.js";
import { Experiment } from "./experiment.js";
import { isEdit, Kept, note } from "./keeping.js";
import { runtimeFile } from "./python.js";
import { Slot } from "./shelf.js";

export class Cell {
  experiments = [];
  signature = ""; // Of the code that gave the output on the page.
  outdated = false;

  constructor(notebook, number, { id, source, element, slot }) {
    Object.assign(this, { notebook, number, id, element, slot, original: source });
    this.input = element?.querySelector(".cell_input");
    this.stored = element?.querySelector(".cell_output");
    // An exercise is about the book's numbers, so an edit does not reach it.
    this.hidden = !element || element.matches(".tag_exercise");
    if (!this.input) return;
    this.editButton = button("Edit", () => this.edit(), "cell-edit");
    element.prepend(this.editButton);
    this.kept = new Kept(slot, isEdit, element, () => this.bringBack());
    if (this.kept.work) this.bringBack();
    if (new Slot(`experiment 1 of ${slot}`, Boolean).work) this.remind();
  }

  // A game that this cell dealt is not on the page until the cell runs again, and would seem lost.
  remind() {
    this.reminder = note("Your work here was kept. It comes back when you run the same code again.", {
      "Run the cell": async () => (await this.unfold()) && this.notebook.run([this]),
    });
    this.element.append(this.reminder);
  }

  // Shows a kept edit. It runs only when the reader says so.
  async bringBack() {
    if (!(await this.unfold())) return;
    this.editor.text = this.kept.work.text;
    this.status.textContent = "Your edit was kept. The output is not from this code until you press Run.";
  }

  changed() {
    this.undoButton.hidden = true;
    this.kept.save(this.edited ? { text: this.editor.text } : null);
  }

  get source() {
    // A phone's keyboard puts in spaces that Python does not take for spaces.
    return this.editor?.text.replaceAll("\u00a0", " ") ?? this.original;
  }

  get edited() {
    return this.source !== this.original;
  }

  async edit() {
    if (!(await this.unfold())) return;
    this.editor.view.focus();
    this.notebook.prepare();
  }

  async unfold() {
    this.element.querySelector("details.hide")?.setAttribute("open", "");
    try {
      await this.open();
    } catch {
      this.input.append(make("p", { className: "cell-status", role: "alert" },
        "The editor could not be loaded. Check your connection, and reload the page."));
    }
    return Boolean(this.editor);
  }

  async open() {
    const { Editor } = await import(runtimeFile(this.notebook.plan.editor));
    if (this.editor) return;
    const run = () => this.notebook.run([this]);
    this.runButton = button("Run", run, "cell-run");
    this.stopButton = Object.assign(button("Stop", () => this.notebook.stop()), { hidden: true });
    this.undoButton = Object.assign(button("Undo", () => this.undo()), { hidden: true });
    this.status = make("span", { className: "cell-status", role: "status" });
    this.editor = new Editor(this.original, {
      run,
      leave: () => this.runButton.focus(),
      changed: () => this.changed(),
    });
    const buttons = [this.runButton, button("Reset", () => this.reset()), this.undoButton, this.stopButton];
    this.input.replaceChildren(this.editor.view.dom, make("div", { className: "cell-buttons" }, ...buttons, this.status));
    this.editButton.remove();
  }

  reset() {
    if (this.edited) {
      this.discarded = this.editor.text;
      this.editor.text = this.original;
      this.undoButton.hidden = false;
    }
    this.editor.blame(0);
    if (!this.notebook.waiting.has(this)) this.say("");
    this.restore();
    this.notebook.compare();
  }

  undo() {
    this.editor.text = this.discarded;
    this.editor.view.focus();
    this.notebook.compare();
  }

  // What Python is doing for this cell, or "" when it is doing nothing.
  say(words) {
    if (!this.editor) return this.note?.replaceChildren(words, words && button("Stop", () => this.notebook.stop()));
    this.status.textContent = words;
    if (!words && document.activeElement === this.stopButton) this.runButton.focus();
    this.stopButton.hidden = !words;
  }

  // The line between a cell's code and its output.
  annotate(...parts) {
    if (!this.note && !parts.length) return;
    if (!this.note) {
      this.note = make("div", { className: "cell-note" });
      this.element.insertBefore(this.note, this.element.querySelector(":scope > .cell_output"));
    }
    this.note.replaceChildren(...parts);
  }

  // Outputs

  restore() {
    this.experiments.splice(0).forEach(experiment => experiment.close());
    if (this.output) window.MathJax?.typesetClear?.([this.output]);
    this.output?.remove();
    this.output = undefined;
    // The stored output was only hidden, so a game in it is as the reader left it.
    if (this.stored) this.stored.hidden = false;
    this.signature = this.bookSignature ?? "";
    this.failed = false;
  }

  begin(signature) {
    // Holding the height keeps the page from jumping while the cell runs.
    const minHeight = `${(this.output ?? this.stored)?.offsetHeight ?? 0}px`;
    this.restore();
    this.reminder?.remove();
    this.signature = signature;
    this.editor?.blame(0);
    this.output = make("div", { className: "cell_output is-yours" });
    Object.assign(this.output.style, { minHeight });
    this.element.append(this.output);
    if (this.stored) this.stored.hidden = true;
  }

  finish() {
    if (this.output) this.output.style.minHeight = "";
  }

  add({ html, text, experiment }) {
    if (text) {
      if (!this.output.lastElementChild?.matches(".stream")) {
        this.output.append(make("div", { className: "output stream" }, make("pre")));
      }
      return this.output.lastElementChild.firstChild.append(text);
    }
    const added = make("div", { innerHTML: html });
    this.output.append(added);
    if (!experiment) {
      added.querySelectorAll(".output > :not(.gl-figure)").forEach(part => part.classList.add("math"));
      if (!added.querySelector(".output")) added.className = "math";
      return typeset([added].filter(part => part.matches(".math, :has(.math)")));
    }
    const kept = { name: `${this.experiments.length + 1} of ${this.slot}`, code: this.signature };
    this.experiments.push(new Experiment(this.notebook.python, experiment, added, kept));
    this.experiments.at(-1).start();
  }

  fault({ text, line }) {
    this.output.append(make("pre", { className: "cell-fault", role: "alert" }, text));
    this.editor?.blame(line);
    this.failed = true;
  }
}
