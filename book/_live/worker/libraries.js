// Puts the parts of Python's libraries in place: a page's own at the start, and others on first import.

// These hold only bytecode, which Python imports from a zip sooner than it could unpack it.
const LEFT_ZIPPED = ["stdlib.usual", "stdlib.rest", "ipywidgets", "sympy"];

export async function download(file) {
  const stream = (await fetch(file)).body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export class Libraries {
  #absent = new Map(); // From a module to the part that holds it.

  constructor(python, parts) {
    Object.assign(this, { python, parts, site: python.runPython("import site; site.getsitepackages()[0]") });
    for (const [name, { modules }] of Object.entries(parts)) {
      if (name !== "stdlib") modules.forEach(module => this.#absent.set(module, name));
    }
  }

  install(name, zip) {
    this.parts[name].modules.forEach(module => this.#absent.delete(module));
    if (!LEFT_ZIPPED.includes(name)) return this.python.unpackArchive(zip, "zip", { extractDir: this.site });
    this.python.FS.writeFile(`/lib/${name}.zip`, zip, { canOwn: true });
    this.python.pyimport("sys").path.append(`/lib/${name}.zip`);
  }

  // An import cannot wait for a promise, and a worker may block.
  fetch(module) {
    const name = this.#absent.get(module);
    if (!name) return false;
    postMessage({ type: "fetching", name: module });
    const request = new XMLHttpRequest();
    request.open("GET", this.parts[name].file, false);
    request.responseType = "arraybuffer";
    request.send();
    if (request.status !== 200) throw new Error(`${module} could not be downloaded`);
    const zip = this.python.pyimport("zlib").decompress(this.python.toPy(request.response), 16 + 15); // As gzip.
    this.install(name, zip.toJs());
    zip.destroy();
    postMessage({ type: "fetched" });
    return true;
  }
}
