// Usage: node offstage.mjs SCRIPT GAMELIB [ARCHIVE...]
// Runs a script in the page's Python with no browser round it, for tests and benchmarks.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [script, gamelib, ...archives] = process.argv.slice(2);
const python = await loadPyodide();
const site = python.runPython("import site; site.getsitepackages()[0]");
python.mountNodeFS(`${site}/gamelib`, gamelib);
for (const archive of archives) {
  python.unpackArchive(new Uint8Array(readFileSync(archive)), "zip", { extractDir: site });
}
python.runPython("import sys; sys.dont_write_bytecode = True");
try {
  python.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message); // node would also print all of Pyodide, which is one line
  process.exitCode = 1;
}
