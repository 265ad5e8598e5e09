// What the reader is told about their kept work, and their say in it.
import { button, make } from "./dom.js";
import { clearBook, clearPage, Slot, slotsOnPage } from "./shelf.js";
import { echo } from "./view.js";

const DAMAGED = "Work was saved here, but it is damaged or comes from a later edition, and was not opened.";
const UNSAVED = "This browser’s storage is full or switched off, so your latest work here is not being kept.";

// Words, and buttons that take the note away unless their action returns false.
export function note(words, choices = {}, ...more) {
  const element = make("div", { className: "kept-note" }, make("span", { role: "status" }, words), ...more);
  for (const [label, act] of Object.entries(choices)) {
    element.append(button(label, () => act?.() === false || element.remove()));
  }
  return element;
}

// A slot that speaks for itself, at the foot of `element`. `open` puts another tab's work on show.
export class Kept extends Slot {
  constructor(name, isWork, element, open) {
    super(name, isWork);
    this.element = element;
    if (this.damaged) element.append(note(DAMAGED, { OK: null }));
    for (const copy of this.others) {
      element.append(note("Another tab has left different work here.", {
        "Switch to it": () => (this.take(copy), open(copy.work)),
        "Forget it": () => this.forget(copy),
      }));
    }
  }

  save(work) {
    if (super.save(work)) {
      this.warning?.remove();
      this.warning = undefined;
    } else if (!this.warning) {
      this.element.append((this.warning = note(UNSAVED)));
      echo(this.warning);
    }
  }
}

export const isEdit = work => typeof work.text === "string";

// A cell is known by its code, so an edit never lands in a cell that it was not made in.
export function editSlots(sources) {
  const checksum = text => [...text].reduce((sum, letter) => Math.imul(sum ^ letter.codePointAt(0), 16777619), 1) >>> 0;
  return sources.map((source, number) => {
    const twins = [...sources.keys()].filter(other => sources[other] === source);
    return `edit ${checksum(source)} ${twins.indexOf(number) + 1}/${twins.length}`;
  });
}

// Edits whose cells a new edition has changed.
export function strayEdits(claimed) {
  const slots = slotsOnPage().filter(name => name.startsWith("edit ") && !claimed.includes(name));
  return slots.map(name => new Slot(name, isEdit)).flatMap(slot =>
    slot.read("localStorage").filter(copy => copy.work).map(copy => note(
      "You edited a cell on this page that has since changed. Your code is here, for you to copy.",
      { "Forget it": () => confirm("Forget this code for good?") && slot.forget(copy) },
      make("pre", { tabIndex: 0 }, copy.work.text),
    )));
}

export function clearing() {
  const ask = (question, clear) => () => confirm(`${question} This cannot be undone.`) && clear();
  return make("div", { className: "kept-foot" },
    make("span", {}, "Your games, answers and edits are kept in this browser, and nowhere else."),
    button("Start this page again", ask("Clear your games, answers and edits on this page?", clearPage)),
    button("Clear everything", ask("Clear your games, answers and edits in the whole book?", clearBook)));
}
