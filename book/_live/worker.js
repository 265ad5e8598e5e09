// Python's thread. It loads Pyodide and gamelib, then hands the page's requests to bridge.py.
let python, bridge, queue = Promise.resolve();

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

const unpack = archive => python.unpackArchive(archive, "zip", { extractDir: python.sitePackages });

// An import cannot wait for a promise, and a worker may block.
function fetchPackage(name, later) {
  if (!Object.hasOwn(later, name)) return false;
  postMessage({ type: "fetching", name });
  const request = new XMLHttpRequest();
  request.open("GET", later[name], false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${name} could not be downloaded`);
  unpack(request.response);
  delete later[name];
  return true;
}

async function load({ pyodide, stdlib, first, later, size }) {
  watchDownloads(size);
  watchCompiling();
  const archives = Promise.all(first.map(async name => (await fetch(name)).arrayBuffer()));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`./${pyodide}/pyodide.js`),
    import(`./${pyodide}/pyodide.asm.js`),
  ]);
  python = await loadPyodide({ createPyodideModule, stdLibURL: new URL(stdlib, location).href });
  python.sitePackages = python.runPython("import site; site.getsitepackages()[0]");
  (await archives).forEach(unpack);
  bridge = python.pyimport("bridge").Bridge(
    (cell, html, working) => postMessage({ type: "paint", cell, html, working }),
    (cell, reason) => postMessage({ type: "failed", cell, reason }),
    name => fetchPackage(name, later),
  );
}

function serve({ type, cell, source, widget, value }) {
  try {
    if (type === "start") bridge.start(cell, source);
    else bridge.use(cell, widget, python.toPy(value));
  } catch (error) {
    if (error.pyodide_fatal_error) throw error;
    postMessage({ type: "failed", cell, reason: String(error) });
  }
  postMessage({ type: "done", cell });
}

onmessage = ({ data }) => {
  queue = queue.then(() => (data.type === "load" ? load(data.plan) : bridge && serve(data))).catch(crash);
};
