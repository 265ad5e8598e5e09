// The page's handle on one Python, which lives in a worker and starts on first use.
const RUNTIME = document.currentScript.src;

export const runtimeFile = name => new URL(name, RUNTIME).href;

export class Python extends EventTarget {
  #worker;
  #unanswered = [];

  constructor(plan) {
    super();
    this.plan = plan;
  }

  // Resolves once Python has dealt with the request, or has gone.
  ask(request) {
    if (!this.#worker) {
      this.#worker = new Worker(runtimeFile(this.plan.worker), { type: "module" });
      this.#worker.onmessage = ({ data }) => this.#receive(data);
      this.#worker.onerror = () => this.#receive({ type: "crashed", reason: "Python did not start." });
      this.#worker.postMessage({ type: "load", plan: this.plan });
    }
    this.#worker.postMessage(request);
    return new Promise(resolve => this.#unanswered.push(resolve));
  }

  on(type, listen) {
    this.addEventListener(type, event => listen(event.detail));
  }

  // For code that will not stop. Everything that this Python held is lost.
  kill() {
    this.#receive({ type: "killed" });
  }

  #receive(message) {
    if (message.type === "done") return this.#unanswered.shift()();
    const gone = ["crashed", "killed"].includes(message.type);
    if (gone) {
      this.#worker?.terminate();
      this.#worker = undefined;
    }
    const unanswered = gone ? this.#unanswered.splice(0) : [];
    this.dispatchEvent(new CustomEvent(message.type, { detail: message }));
    unanswered.forEach(resolve => resolve());
  }
}
