// Joins the widget's own scripts to game.py, and keeps, opens, saves and shares its game.

import { download } from "./download.js";
import { GameStore } from "./game_store.js";

const SLOW_MS = 60_000;
const LARGEST_FILE = 4_000_000;
const LINK = "#play=";
const ALERTS = {
  waiting: ["Thinking", "This is taking a while. Your clicks will be played when it is done."],
  gone: ["Stopped", "The game has stopped. Reload the page to go on from your last move."],
};
const NOT_KEPT = "This browser is not keeping your game. Use Save before you leave the page.";

const find = (selector) => document.querySelector(selector);

function notify(text) {
  // The text may quote a file or a link, so it is never markup.
  find("#notice p").textContent = text;
  find("#notice").hidden = !text;
}

// game.py, in its worker, which answers requests in the order that they were made.
class Python {
  #worker = new Worker(new URL("game_worker.js", import.meta.url), { type: "module" });
  #waiting = [];

  constructor() {
    this.#worker.onmessage = ({ data }) => this.#waiting.shift()(JSON.parse(data));
    this.#worker.onerror = () => this.#waiting.shift()?.({ crash: "the worker did not start" });
  }

  async ask(...request) {
    this.#worker.postMessage(JSON.stringify(request));
    const answer = await new Promise((resolve) => this.#waiting.push(resolve));
    if (!answer.crash) return answer;
    model.emit("comm_live_update");
    throw new Error(answer.crash);
  }
}

// As much of anywidget's model as the widget uses.
const model = {
  listeners: [],
  get: (name) => (name === "_view" ? state.view : undefined),
  on: (name, listener) => model.listeners.push({ name, listener }),
  emit(event, detail) {
    for (const { name, listener } of model.listeners) if (name === event) listener(detail);
  },
  async send(command) {
    const answer = await python.ask("play", command);
    show(answer);
    model.emit("msg:custom", answer.reply);
  },
};

const python = new Python();
const store = new GameStore();
let state;
let isKept = true;

// The player is told once when the storage begins to fail.
function withStore(use) {
  try {
    return use();
  } catch {
    if (isKept) notify(NOT_KEPT);
    isKept = false;
  }
}

function titleOf({ size, levels, rule, moves }) {
  const isOfSize = (level) => JSON.stringify(levels[level]) === JSON.stringify(size);
  const level = Object.keys(levels).find(isOfSize) ?? `${size.rows} by ${size.cols}`;
  return `${level[0].toUpperCase()}${level.slice(1)}, ${rule.toLowerCase()}, at move ${moves}`;
}

// Stores and draws an answer of game.py. `record` is the stored game that it opened, if any.
function show(answer, record) {
  state = answer;
  const { game, view, isUnfinished, isAnotherGame } = state;
  withStore(() => {
    if (isAnotherGame) store.turnTo(record);
    store.keep({ game, seconds: view.seconds, title: titleOf(view), isUnfinished });
    isKept = true;
  });
  model.emit("change:_view");
}

// Shows the game that a request opens, or why there is none, and says whether there was one.
async function open(request, record) {
  const answer = await python.ask(...request);
  if (answer.problem || (state && isKept)) notify(answer.problem ?? "");
  if (!answer.problem) show(answer, record);
  return !answer.problem;
}

const openStored = (record) => open(["open_stored", record.game, record.seconds], record);

async function openLink() {
  if (!location.hash.startsWith(LINK)) return false;
  const isOpen = await open(["open_link", location.hash.slice(LINK.length)]);
  // With the link still in the address, a reload would start its game over.
  history.replaceState(null, "", location.pathname);
  return isOpen;
}

async function openFile(file) {
  if (file.size > LARGEST_FILE) return notify(`${file.name} is too large to be a game.`);
  await open(["open_file", file.name, [...new Uint8Array(await file.arrayBuffer())]]);
}

function offerGames() {
  const buttons = (withStore(() => store.otherUnfinishedGames()) ?? []).map((record) => {
    const style = { dateStyle: "medium", timeStyle: "short" };
    const button = document.createElement("button");
    button.textContent = `${record.title} (${new Date(record.playedAt).toLocaleString([], style)})`;
    button.addEventListener("click", () => {
      find("#opener").close();
      openStored(record);
    });
    return button;
  });
  find("#unfinished div").replaceChildren(...buttons);
  find("#unfinished").hidden = buttons.length === 0;
  find("#opener").showModal();
}

async function offerLinks() {
  const codes = await python.ask("links");
  if (codes.problem) return notify(codes.problem);
  for (const row of document.querySelectorAll(".link")) {
    const [box, button] = row.querySelectorAll("input, button");
    box.value = new URL(LINK + codes[box.name], location.href);
    box.onclick = () => box.select();
    button.textContent = "Copy";
    button.onclick = async () => {
      box.select();
      await navigator.clipboard.writeText(box.value);
      button.textContent = "Copied";
    };
  }
  find("#sharer").showModal();
}

function listenToThePage() {
  const onClick = (selector, listener) => find(selector).addEventListener("click", listener);
  onClick("#notice button", () => notify(""));
  onClick("#open", offerGames);
  onClick("#choose", () => find("#file").click());
  onClick("#save", () => download("minesweeper.json", state.game));
  onClick("#share", offerLinks);
  find("#file").addEventListener("change", ({ target }) => {
    find("#opener").close();
    openFile(target.files[0]);
    // Without this, choosing the same file again would be no change.
    target.value = "";
  });
  addEventListener("hashchange", openLink);
  for (const button of document.querySelectorAll("nav button")) button.disabled = false;
}

setTimeout(() => (find("#slow").hidden = false), SLOW_MS);
const { script, style } = await python.ask("widget_files");
const widget = await import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
document.head.prepend(Object.assign(document.createElement("style"), { textContent: style }));

if (!(await openLink())) {
  const last = withStore(() => store.lastGame());
  if (!last || !(await openStored(last))) show(await python.ask("state"));
}
find("#loading").hidden = true;
find("#table").hidden = false;
widget.default.render({ model, el: find("#table"), alerts: ALERTS });
listenToThePage();
