// Runs game.py under Pyodide, away from the page, so that a long search never freezes the board.

import { loadPyodide } from "../lite/static/pyodide/pyodide.mjs";

const beside = (path) => new URL(path, import.meta.url).href;

// When some of its downloads fail, Pyodide only logs that and waits for ever.
const failedDownload = new Promise((_, fail) => {
  const plainFetch = fetch;
  self.fetch = (...request) => {
    const response = plainFetch(...request);
    const readWhole = (it) => (it.ok ? it.clone().blob() : Promise.reject(new Error(it.url)));
    response.then(readWhole).catch(fail);
    return response;
  };
});

async function start() {
  const source = fetch(beside("game.py"));
  const pyodide = await loadPyodide({
    lockFileURL: beside("game-lock.json"),
    packageBaseUrl: beside("../lite/static/pyodide/"),
    packages: ["numpy", "minesweeper-rs"],
  });
  pyodide.runPython(await (await source).text());
  return pyodide.runPython("Table().answer");
}

const started = Promise.race([start(), failedDownload]);

onmessage = async ({ data: request }) => {
  try {
    postMessage((await started)(request));
  } catch (error) {
    postMessage(JSON.stringify({ crash: String(error) }));
  }
};
