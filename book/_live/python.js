// The page's handle on Python: one worker for all its experiments, started on first use.
// Not a module, because a page opened from disk may not load modules and must still explain itself.
class Python {
  static #script = new URL("worker.js", document.currentScript.src);
  #worker;

  constructor(plan, listen) {
    this.plan = plan;
    this.listen = listen;
  }

  send(request) {
    if (!this.#worker) {
      this.#worker = new Worker(Python.#script, { type: "module" });
      this.#worker.onmessage = ({ data }) => this.#receive(data);
      this.#worker.onerror = () => this.#receive({ type: "crashed", reason: "Python did not start." });
      this.#worker.postMessage({ type: "load", plan: this.plan });
    }
    this.#worker.postMessage(request);
  }

  #receive(message) {
    if (message.type === "crashed") {
      this.#worker?.terminate();
      this.#worker = undefined;
    }
    this.listen(message);
  }
}
