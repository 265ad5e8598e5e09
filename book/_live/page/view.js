// Keeps what the reader has just caused in view.
import { make } from "./dom.js";

const ECHO_TIME = 6000; // Milliseconds.
const toast = make("div", { className: "live-echo", ariaHidden: "true" });
let original, timer, ownScrolling = 0;

// How far the reader has scrolled, as opposed to the page itself.
export const readersScrolling = () => scrollY - ownScrolling;

function scrollingByItself(act) {
  const before = scrollY;
  act();
  ownScrolling += scrollY - before;
}

const ceiling = () => Math.max(0, document.querySelector(".bd-header-article")?.getBoundingClientRect().bottom ?? 0);

function inView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= ceiling() - 1 && bottom <= innerHeight + 1;
}

export function reveal(element) {
  if (element && !inView(element)) {
    scrollingByItself(() => element.scrollIntoView({ block: "nearest", behavior: "instant" }));
  }
}

// Repeats an element's words at the edge of the screen if it is out of view, clear of `control`.
export function echo(element, control) {
  hush();
  if (!element?.textContent || inView(element)) return;
  original = element;
  toast.textContent = element.textContent;
  document.body.append(toast);
  const isLow = control?.getBoundingClientRect().bottom > innerHeight - toast.offsetHeight - 24;
  toast.classList.toggle("is-high", isLow);
  timer = setTimeout(hush, ECHO_TIME);
}

export const isEchoing = element => element === original;

function hush() {
  clearTimeout(timer);
  original = undefined;
  toast.remove();
}

addEventListener("scroll", () => original && inView(original) && hush(), { passive: true });

// Makes a change, and scrolls by as much as it has moved the control under the reader's finger.
export function holdingStill(control, change) {
  const before = control?.getBoundingClientRect().top;
  scrollingByItself(() => {
    change();
    if (control?.isConnected) scrollBy({ top: control.getBoundingClientRect().top - before, behavior: "instant" });
  });
}
