// The reader's work, kept in their own browser. Each experiment, answer and cell has a slot.
//
// A slot's record is {version, copies: [{id, work}]}, newest first. Saving replaces only the copy
// that the work grew from, so two tabs that have parted ways leave a copy each. A tab also keeps
// its copy in sessionStorage, so that a reload brings back that tab's own work.
import { runtimeFile } from "./python.js";

const VERSION = 1;
const MOST_COPIES = 4;

// An origin may hold several books. A path never holds a space.
const root = new URL(runtimeFile("../..")).pathname;
const page = location.pathname.slice(root.length).replace(/(^|\/)$/, "$1index").replace(/\.html$/, "");
const BOOK = `gamelib ${root} `;
const PAGE = `${BOOK}${page} `;

let closed = false;

// Merely naming a blocked store throws.
function keysUnder(prefix, store = "localStorage") {
  try {
    return Object.keys(window[store]).filter(key => key.startsWith(prefix));
  } catch {
    return [];
  }
}

export const slotsOnPage = () => keysUnder(PAGE).map(key => key.slice(PAGE.length));

function clear(prefix) {
  closed = true; // Or a bot's move could be saved before the page has gone.
  for (const store of ["localStorage", "sessionStorage"]) {
    for (const key of keysUnder(prefix, store)) window[store].removeItem(key);
  }
  location.reload();
}

export const clearPage = () => clear(PAGE);
export const clearBook = () => clear(BOOK);

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class Slot {
  id;
  work = null;
  damaged = false;

  // `isWork` tells this kind of work from anything else that the store might hold.
  constructor(name, isWork) {
    Object.assign(this, { key: PAGE + name, isWork });
    const copies = this.read("localStorage");
    // With no record at all, the reader has cleared everything from another tab.
    if (copies.length) this.take(this.read("sessionStorage")[0] ?? copies[0]);
    else this.write("sessionStorage", []);
  }

  take({ id, work }) {
    Object.assign(this, { id, work });
    this.write("sessionStorage", [{ id, work }]);
  }

  // What other tabs have left.
  get others() {
    return this.read("localStorage").filter(({ id, work }) => work && id !== this.id && !same(work, this.work));
  }

  read(store) {
    if (!keysUnder(this.key, store).includes(this.key)) return [];
    try {
      const { version, copies } = JSON.parse(window[store].getItem(this.key));
      if (version === VERSION && copies.every(({ work }) => work === null || this.isWork(work))) return copies;
    } catch {}
    this.damaged = true;
    return [];
  }

  // Returns whether the work is safe. `null` means that there is none.
  save(work) {
    if (closed || (same(work, this.work) && !this.unsaved)) return true;
    const others = this.others;
    const copy = { id: Math.random().toString(36).slice(2), work };
    this.unsaved = !this.write("localStorage", [copy, ...others].slice(0, MOST_COPIES));
    this.take({ id: this.unsaved ? this.id : copy.id, work });
    return !this.unsaved;
  }

  forget(copy) {
    this.write("localStorage", this.read("localStorage").filter(({ id }) => id !== copy.id));
  }

  write(store, copies) {
    try {
      if (copies.length) window[store].setItem(this.key, JSON.stringify({ version: VERSION, copies }));
      else window[store].removeItem(this.key);
      return true;
    } catch {
      return false;
    }
  }
}
