// Runs game.py in JupyterLite's console, and shows that once it has drawn something.

const SLOW_MS = 60_000;
const CONSOLE_STYLE = `
  .jp-CodeConsole-input, .jp-OutputPrompt, .lm-SplitPanel-handle { display: none !important; }
  .jp-CodeConsole-content { height: 100% !important; max-height: none !important; }
`;

const frame = document.querySelector("iframe");
setTimeout(() => (document.querySelector("#slow").hidden = false), SLOW_MS);

frame.addEventListener("load", () => {
  const page = frame.contentDocument;
  page.head.append(Object.assign(page.createElement("style"), { textContent: CONSOLE_STYLE }));
  const observer = new MutationObserver(() => {
    if (page.querySelector(".ms-widget, [data-mime-type='application/vnd.jupyter.stderr']")) {
      document.querySelector("main").hidden = true;
      observer.disconnect();
    }
  });
  observer.observe(page.body, { childList: true, subtree: true });
});

const code = await (await fetch("game.py")).text();
const options = new URLSearchParams({ kernel: "python", hideCodeInput: 1, showBanner: 0, code });
frame.src = `lite/repl/index.html#${options}`;
