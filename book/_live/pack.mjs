// Usage: node pack.mjs ARCHIVE SOURCE...
// Runs pack.py in Pyodide, because bytecode must come from the Python that will read it.
import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { loadPyodide } from "pyodide";

const python = await loadPyodide();
const [archive, ...sources] = process.argv.slice(2).map((path, index) => {
  python.mountNodeFS(`/host/${index}`, dirname(path));
  return `/host/${index}/${basename(path)}`;
});
python.runPython(readFileSync(new URL("pack.py", import.meta.url), "utf8"));
python.globals.get("pack")(archive, ...sources);
