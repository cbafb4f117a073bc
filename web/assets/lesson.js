// What the site adds to a file that is open in JupyterLite, so that a pupil loses nothing.
// build.py makes Jupyter's pages call `prepare` before they start.

import { download } from "./download.js";
import { TabLock } from "./lesson_lock.js";
import { catchUp, fetchPublished } from "./lesson_versions.js";

const SAVE_MS = 500;
// A reload takes about this long to let go of its file.
const LOCK_MS = 500;
const NOTICES = {
  unsaved: "Your work could not be saved in this browser. Download it now.",
  storage: "This browser may clear your work, even after a week away. Download it to keep it.",
  newer: "There is a newer version of this lesson. Start afresh to get it.",
  stopped: "Python was stopped, and has forgotten its variables. Run the cells again from the top.",
};
const AFRESH = "Start this lesson afresh? Your work so far is kept as a copy, under “your files”.";
const PAGE = `
  <header>
    <nav class="site-bar">
      <a href="${new URL("../index.html", import.meta.url)}">← First page</a>
      <button name="stop" title="End the code that is running" hidden>Stop</button>
      <button name="download" hidden>Download</button>
      <button name="afresh" hidden>Start afresh</button>
    </nav>
  </header>
  <div class="site-cover" hidden>
    <p>This is open in another tab, and only one tab can edit it.</p>
    <button name="take">Use it here</button>
  </div>`;

const find = (selector) => document.querySelector(selector);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function offer(name, action) {
  Object.assign(find(`button[name=${name}]`), { hidden: false, onclick: action });
}

function setNotice(name, isShown) {
  const old = find(`.site-notice.${name}`);
  if (!isShown) return old?.remove();
  if (old) return;
  const notice = document.createElement("div");
  notice.className = `site-notice ${name}`;
  notice.innerHTML = `<p role="status">${NOTICES[name]}</p><button>OK</button>`;
  notice.lastChild.onclick = () => notice.remove();
  find("body > header").append(notice);
}

async function addBar() {
  const loads = ["bar.css", "lesson.css"].map((name) => {
    const href = new URL(name, import.meta.url);
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    document.head.append(link);
    return new Promise((done) => (link.onload = link.onerror = done));
  });
  // The page's body has been read by the time that the style sheets have come.
  await Promise.all(loads);
  document.body.classList.add("site-lesson");
  document.body.insertAdjacentHTML("afterbegin", PAGE);
  // Jupyter lays itself out again only when the window changes.
  new ResizeObserver(() => dispatchEvent(new Event("resize"))).observe(find("body > header"));
}

// Jupyter's menus choose the item that the pointer last moved over, and a still tap never moves.
function letTapsChooseFromMenus() {
  const pointAt = (event) => {
    if (event.target.closest(".lm-Menu"))
      event.target.dispatchEvent(new PointerEvent("pointermove", event));
  };
  addEventListener("pointerdown", pointAt, { capture: true });
}

// Waits until this is the one tab that edits the file.
async function claim(path) {
  const cover = find(".site-cover");
  const lock = new TabLock(() => {
    cover.hidden = false;
    offer("take", () => lock.claim(lock.path, { steal: true }).then(() => location.reload()));
  });
  const waiting = setTimeout(() => (cover.hidden = false), LOCK_MS);
  await new Promise((granted) => {
    lock.claim(path).then(granted);
    offer("take", () => lock.claim(path, { steal: true }).then(granted));
  });
  clearTimeout(waiting);
  cover.hidden = true;
  return lock;
}

// Saves soon after each change, and at once when a cell is run or the pupil turns away.
function keepSaved(context, lock) {
  // A save that starts during another can end Jupyter's own saving for good, so they take turns.
  const plainSave = context.save.bind(context);
  let last = Promise.resolve();
  context.save = () => (last = last.catch(() => {}).then(() => lock.isHeld && plainSave()));

  let timer;
  async function save() {
    timer = clearTimeout(timer);
    if (!context.model.dirty) return;
    const hasFailed = await context.save().then(
      () => false,
      () => true,
    );
    setNotice("unsaved", hasFailed);
  }
  context.model.contentChanged.connect(() => (timer ??= setTimeout(save, SAVE_MS)));
  addEventListener("blur", save);
  document.addEventListener("visibilitychange", save);
  context.sessionContext.statusChanged.connect((_, status) => status === "busy" && save());
  context.pathChanged.connect((_, path) => lock.claim(path));
}

// JupyterLite cannot interrupt Python, so the one way to end a loop is to start Python again.
function letLoopsBeStopped({ sessionContext }, commands) {
  async function stop() {
    if (sessionContext.session?.kernel?.status !== "busy") return;
    setNotice("stopped", true);
    await sessionContext.restartKernel();
  }
  offer("stop", stop);
  commands.commandExecuted.connect((_, { id }) => {
    if (/:interrupt/.test(id)) stop();
    if (/:run/.test(id)) setNotice("stopped", false);
  });
}

async function followTheTeacher(context, contents, published) {
  offer("afresh", async () => {
    if (!confirm(AFRESH)) return;
    await context.save();
    await contents.copy(context.path, "");
    context.model.fromJSON(published);
    context.model.dirty = true;
    setNotice("newer", false);
    await Promise.all([context.save(), context.sessionContext.restartKernel()]);
  });
  setNotice("newer", await catchUp(context, published));
}

async function attend(lock, published) {
  while (!window.jupyterapp?.shell.currentWidget?.context) await pause(50);
  const { shell, commands, serviceManager } = window.jupyterapp;
  const { context } = shell.currentWidget;
  await context.ready;
  keepSaved(context, lock);
  offer("download", () => download(context.path.split("/").at(-1), context.model.toString()));
  if (context.model.cells) letLoopsBeStopped(context, commands);
  if (published) await followTheTeacher(context, serviceManager.contents, published);
  // Firefox asks the pupil, who may never answer.
  setNotice("storage", !(await navigator.storage.persisted()));
  setNotice("storage", !(await navigator.storage.persist()));
}

export async function prepare(app) {
  letTapsChooseFromMenus();
  await addBar();
  const path = new URLSearchParams(location.search).get("path");
  if (app === "tree" || !path) return;
  // Without HTTPS a browser has no locks, but what a pupil has stored there must still open.
  if (!isSecureContext) return setNotice("storage", true);
  const lock = await claim(path);
  // A lesson that is stored opens though the teacher's version cannot be fetched.
  const published = app === "notebooks" && (await fetchPublished(path).catch(console.warn));
  attend(lock, published);
}
