// `node python.mjs CODE FOLDER...` runs Python code on the built site's own Pyodide and wheels.
// The code sees the checkout and the working folder, and can import from each FOLDER.

import { fileURLToPath } from "node:url";

import { loadPyodide } from "../../../site/lite/static/pyodide/pyodide.mjs";

const [code, ...folders] = process.argv.slice(2);
const root = fileURLToPath(new URL("../../..", import.meta.url));
const pyodide = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1" } });
await pyodide.loadPackage("minesweeper-rs", { messageCallback: () => {} });
pyodide.mountNodeFS("/checkout", root);
pyodide.mountNodeFS("/here", process.cwd());
pyodide.FS.chdir("/here");
pyodide.pyimport("sys").path.extend(folders.map((folder) => `/checkout/${folder}`));
try {
  pyodide.runPython(code);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
