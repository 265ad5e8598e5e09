// Usage: node bundle.mjs FOLDER
// Bundles the page's scripts, names each after its content, and lists the names in scripts.json.
import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";

const outdir = process.argv[2];
const scripts = {
  main: ["page/main.js", "iife"], // Not a module: a page opened from disk must still explain itself.
  editor: ["page/editor.js", "esm"],
  worker: ["worker/worker.js", "esm"],
};
const names = {};
for (const [name, [entry, format]] of Object.entries(scripts)) {
  const options = { bundle: true, minify: true, metafile: true, entryNames: "[name]-[hash]" };
  const { metafile } = await build({ ...options, entryPoints: [entry], format, outdir });
  names[name] = basename(Object.keys(metafile.outputs)[0]);
}
writeFileSync(join(outdir, "scripts.json"), JSON.stringify(names));
