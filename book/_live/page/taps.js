// One tap is one move. The second half of a double tap is dropped, whatever is under the finger by
// then, unless it is the same button and that has the class `gl-repeats`.
import { readersScrolling } from "./view.js";

const DOUBLE_TAP = 350; // Milliseconds.
const SLIP = 24; // Pixels that a finger strays between the two.

let last, press;

function isSecondHalf({ target, detail, timeStamp, clientX, clientY }) {
  // A key, or a screen reader, makes a click with no detail.
  if (!last || !detail || timeStamp - last.timeStamp > DOUBLE_TAP) return false;
  if (last.control.contains(target)) return !(last.control.matches(".gl-repeats") && target.textContent === last.words);
  // Whoever has scrolled since the last tap is aiming at something else.
  return Math.hypot(clientX - last.clientX, clientY + readersScrolling() - last.y) <= SLIP;
}

export function guardTaps() {
  for (const type of ["mousedown", "click"]) {
    addEventListener(type, event => {
      if (isSecondHalf(event)) return event.preventDefault(), event.stopImmediatePropagation();
      const control = event.target.closest?.(".gl-frame button, .cell-note button, .gl-choices input, .kept-note button");
      const { detail, timeStamp, clientX, clientY } = event;
      const y = clientY + readersScrolling();
      if (type === "click" && detail) last = control && { control, words: control.textContent, timeStamp, clientX, y };
    }, true);
  }
  addEventListener("pointerdown", () => {
    press = new Promise(lift => {
      for (const type of ["pointerup", "pointercancel", "keydown"]) addEventListener(type, lift, { once: true, capture: true });
    });
  }, true);
}

// Pressing a button ends the typing in a box. The reply must not move that button before it is let go.
export const fingerLifted = () => press;
