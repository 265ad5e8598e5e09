// Stopping Python from the page. The usual way needs shared memory, and so headers that a static host
// does not send. Here Python's own check for signals asks, now and then, whether it may go on.
const KEYBOARD_INTERRUPT = 2, BETWEEN_LOOKS = 200, STUCK_AFTER = 1500; // The times are in milliseconds.

export class Interrupts {
  permit; // An address that the page withdraws when the reader presses Stop.
  #since;
  #nextLook = 0;
  #stuck = false;
  #checks = 0;

  get 0() {
    if (this.#checks++ % 16) return 0; // Python asks so often that reading the clock would slow it.
    const now = Date.now();
    if (this.#since === undefined) {
      this.#since = now;
      this.#nextLook = now + BETWEEN_LOOKS;
      setTimeout(() => this.#rest());
    }
    if (now < this.#nextLook) return 0;
    this.#nextLook = now + BETWEEN_LOOKS;
    if (!this.#stuck && now - this.#since > STUCK_AFTER) postMessage({ type: "stuck", stuck: (this.#stuck = true) });
    if (!this.permit || answers(this.permit)) return 0;
    this.permit = undefined;
    return KEYBOARD_INTERRUPT;
  }

  set 0(_) {}

  #rest() {
    this.#since = undefined;
    if (this.#stuck) postMessage({ type: "stuck", stuck: (this.#stuck = false) });
  }
}

function answers(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}
