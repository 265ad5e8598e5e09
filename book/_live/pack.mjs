// Usage: node pack.mjs LIBRARY FOLDER SOURCE...
// Runs pack.py in Pyodide, because bytecode must come from the Python that will read it.
import { readFileSync, realpathSync } from "node:fs";
import { basename, dirname } from "node:path";
import { loadPyodide } from "pyodide";

const python = await loadPyodide();
const paths = process.argv.slice(3).map((path, index) => {
  python.mountNodeFS(`/host/${index}`, realpathSync(dirname(path)));
  return `/host/${index}/${basename(path)}`;
});
python.runPython(readFileSync(new URL("pack.py", import.meta.url), "utf8"));
python.globals.get("pack")(process.argv[2], ...paths);
