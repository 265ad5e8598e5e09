// Python's thread. It loads Pyodide and gamelib, then hands the page's requests to bridge.py.
import { Interrupts } from "./interrupts.js";
import { download, Libraries } from "./libraries.js";

const STDLIB = new URL("stdlib.zip", location).href;
const interrupts = new Interrupts();
let plan, python, bridge, queue = Promise.resolve();

const crash = error => postMessage({ type: "crashed", reason: String(error) });

// Pyodide fetches its own files, shows no progress, and waits for ever if one is missing.
function watchDownloads(size) {
  const plain = self.fetch;
  let loaded = 0;
  async function count(response) {
    const reader = response.body.getReader();
    for (let part; !(part = await reader.read()).done; ) {
      loaded += part.value.length;
      postMessage({ type: "progress", share: Math.min(loaded / size, 1) });
    }
  }
  self.fetch = async (...request) => {
    try {
      const response = await plain(...request);
      if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
      count(response.clone()).catch(crash);
      return response;
    } catch (error) {
      crash(error);
      throw error;
    }
  };
}

// Compiling while downloading needs the right content type, which some servers do not send.
// If compiling fails, Pyodide waits for ever.
function watchCompiling() {
  const streaming = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (download, imports) => {
    try {
      const response = await download;
      if (response.headers.get("Content-Type") === "application/wasm") return await streaming(response, imports);
      return await WebAssembly.instantiate(await response.arrayBuffer(), imports);
    } catch (error) {
      crash(error);
      throw error;
    }
  };
}

// Pyodide asks for its standard library by address, while it compiles the interpreter.
function supply(address, content) {
  const plain = self.fetch;
  self.fetch = async (url, ...rest) => (String(url) === address ? new Response(await content) : plain(url, ...rest));
  content.catch(crash);
}

async function load() {
  const { pyodide, parts, first, size } = plan;
  watchDownloads(size);
  watchCompiling();
  supply(STDLIB, download(parts.stdlib.file));
  const zips = Promise.all(first.map(name => download(parts[name].file)));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(new URL(`${pyodide}/pyodide.js`, location).href),
    import(new URL(`${pyodide}/pyodide.asm.js`, location).href),
  ]);
  python = await loadPyodide({ createPyodideModule, stdLibURL: STDLIB });
  const libraries = new Libraries(python, parts);
  (await zips).forEach((zip, index) => libraries.install(first[index], zip));
  bridge = python.pyimport("book._live.browser.bridge").Bridge(
    message => postMessage(message.toJs({ dict_converter: Object.fromEntries })),
    module => libraries.fetch(module),
  );
}

async function loadHighs() {
  postMessage({ type: "fetching", name: "HiGHS" });
  const { default: start } = await import(new URL(`${plan.highs}/highs.js`, location).href);
  python.registerJsModule("highs_js", await start());
  postMessage({ type: "fetched" });
}

async function serve({ permit, ...request }) {
  // Only a reader's code pays for the checks.
  if (permit) python.setInterruptBuffer(interrupts);
  interrupts.permit = permit;
  try {
    bridge.serve(python.toPy(request));
  } catch (error) {
    if (error.type === "Wait") return await loadHighs(), serve({ permit, ...request });
    if (error.pyodide_fatal_error || request.number === undefined) throw error;
    postMessage({ type: "failed", number: request.number, reason: String(error) });
  }
  interrupts.permit = undefined;
  postMessage({ type: "done" });
}

onmessage = ({ data }) => {
  plan ??= data.plan;
  queue = queue.then(() => (data.type === "load" ? load() : bridge && serve(data))).catch(crash);
};
