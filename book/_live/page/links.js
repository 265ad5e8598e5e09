// Links to an experiment's state. It travels in the fragment, which no server is sent.
import { make } from "./dom.js";
import { note } from "./keeping.js";
import { reveal } from "./view.js";

const LONGEST = 30_000; // Characters.

// `packed` is a promise, since Safari lets only the click itself reach for the clipboard.
export async function copyLink(name, packed, element) {
  const address = packed.then(state => {
    const url = Object.assign(new URL(location), { search: "", hash: new URLSearchParams({ experiment: name, state }) });
    if (url.href.length > LONGEST) throw new Error("There is too much here for a link. Save it as a file.");
    return url.href;
  });
  const copied = await toClipboard(address).then(() => true, () => false);
  const shown = await address.then(value => {
    const box = make("input", { value, readOnly: true, ariaLabel: "The link", onfocus: () => box.select() });
    return note(copied ? "The link is copied." : "Copy this link.", { Close: null }, box);
  }, error => note(error.message, { Close: null }));
  shown.classList.add("kept-link");
  element.querySelector(".kept-link")?.remove();
  element.append(shown);
  reveal(shown);
}

async function toClipboard(address) {
  const text = address.then(href => new Blob([href], { type: "text/plain" }));
  text.catch(() => {}); // The caller reports it.
  await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
}

export function followLink(experiments) {
  const link = new URLSearchParams(location.hash.slice(1));
  if (!link.has("state")) return;
  const experiment = experiments.find(({ name }) => name === link.get("experiment"));
  if (experiment) return experiment.follow(link.get("state"));
  const words = "This link is to an experiment that is not on this page.";
  document.querySelector(".bd-article h1").after(note(words, { OK: dropLink }));
}

// Once it has been dealt with, a reload is to bring back the reader's work, and not the link's.
export const dropLink = () => history.replaceState(history.state, "", location.pathname + location.search);
