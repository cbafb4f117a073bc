// Draws the kernel's view of a game and sends it commands. No rule of the game is here.
// widget_board.js and widget_kernel.js are put before this file, in one module.

const ICONS = {
  flag: "M5 14V2.5l8 3.2L5 9M3 14h5",
  clock: "M8 5.5v3.2l2 1.3M6.5 1.5h3M8 3.3a5.4 5.4 0 1 0 .01 0",
  new: "M8 3v10M3 8h10",
  retry: "M13 8a5 5 0 1 1-1.7-3.8L13 5.8m0-3.3v3.3H9.7",
  undo: "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H6",
  hint: "M6.5 14.5h3M6 12c0-2-2.3-2.7-2.3-5.7a4.3 4.3 0 0 1 8.6 0C12.3 9.3 10 10 10 12z",
  explain: "M8 1.7a6.3 6.3 0 1 0 .01 0M6.1 6.4a1.9 1.9 0 1 1 1.9 2v.7M8 11.4v.01",
  probabilities: "M12.5 3l-9 10M4.5 2.8a1.7 1.7 0 1 0 .01 0M11.5 9.8a1.7 1.7 0 1 0 .01 0",
};

const HEADLINES = { ready: "Pick a cell", playing: "", won: "You won", lost: "You lost" };
const HELP = "Arrows move, Space opens, F flags.";
const SILENCES = {
  waiting: ["Waiting", "The kernel is not answering. If it was restarted, run the cell again."],
  gone: ["No kernel", "This game's kernel has stopped. Run the cell again to play."],
};

const icon = (name) =>
  `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;

const button = (name, label, title) =>
  `<button type="button" class="ms-${name}" title="${title}">${icon(name)}${label}</button>`;

const numberField = (name, label, least) =>
  `<label>${label}<input name="${name}" type="number" min="${least}" required></label>`;

// Text from the kernel never goes in here, only into textContent and attributes. There is no
// <form>, since some hosts block them.
const PAGE = `
  <div class="ms-bar">
    <select class="ms-level" aria-label="Level"></select>
    ${button("undo", "Undo", "Take back the last move (U)")}
    ${button("new", "New game", "A new board of this size")}
    ${button("retry", "Retry", "The same mines again")}
  </div>
  <div class="ms-bar ms-custom" hidden>
    ${numberField("rows", "Rows", 1)}
    ${numberField("cols", "Columns", 1)}
    ${numberField("mines", "Mines", 0)}
    <button type="button" class="ms-start">Start</button>
  </div>
  <div class="ms-frame">
    <div class="ms-score">
      <span>${icon("flag")}<span class="ms-mines-left" role="img"></span></span>
      <span class="ms-headline" role="status"></span>
      <span><span class="ms-clock" role="timer" aria-label="Time"></span>${icon("clock")}</span>
    </div>
    <div class="ms-scroll">
      <div class="ms-board">
        <div class="ms-corner"></div>
        <div class="ms-col-labels" aria-hidden="true"></div>
        <div class="ms-row-labels" aria-hidden="true"></div>
        <div class="ms-grid" role="grid" aria-label="Minefield. ${HELP}"></div>
      </div>
    </div>
    <div class="ms-history">
      <input class="ms-slider" type="range" min="0" aria-label="Move">
      <span class="ms-move" aria-hidden="true"></span>
    </div>
  </div>
  <div class="ms-bar">
    ${button("flag", "Flag", "Make a click or a tap place a flag")}
    ${button("hint", "Hint", "The way to a safe cell near the cursor (H)")}
    ${button("explain", "Explain", "Make a click or a tap explain a cell (E)")}
    ${button("probabilities", "Probabilities", "The chance of a mine in each cell, in percent (P)")}
  </div>
  <div class="ms-bar ms-steps" hidden>
    <span class="ms-step"></span>
    <button type="button" class="ms-next">Next step</button>
  </div>
  <p class="ms-message" role="status" data-help="${HELP}"></p>
  <p class="ms-silence ms-notice" role="alert" hidden></p>
  <style class="ms-hide-still"></style>`;

// Writing the same text again would make a screen reader say it again.
function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

const isSameSize = (a, b) => a.rows === b.rows && a.cols === b.cols && a.mines === b.mines;

class SizeChooser {
  constructor(find, send) {
    Object.assign(this, { level: find("level"), custom: find("custom") });
    this.inputs = [...this.custom.querySelectorAll("input")];
    const start = () => {
      if (!this.inputs.every((input) => input.reportValidity())) return;
      send({ do: "new", ...Object.fromEntries(this.inputs.map((i) => [i.name, i.valueAsNumber])) });
    };
    find("new").onclick = find("start").onclick = start;
    // These are listeners, since an `on...` handler that returns false would cancel its event.
    this.custom.addEventListener("keydown", ({ key, target }) => {
      if (key === "Enter" && this.inputs.includes(target)) start();
    });

    // A key passes through the levels on its way to one, so it only offers each.
    let isByKey = false;
    for (const type of ["keydown", "keyup", "pointerdown", "blur"]) {
      this.level.addEventListener(type, () => (isByKey = type === "keydown"));
    }
    this.level.onchange = () => {
      const level = this.levels[this.level.value];
      const startsNow = level && !isByKey && !isSameSize(level, this.size);
      this.fill(level ?? this.size);
      this.custom.hidden = Boolean(level) && (startsNow || isSameSize(level, this.size));
      if (startsNow) start();
    };
  }

  fill(size) {
    for (const input of this.inputs) input.value = size[input.name];
  }

  draw({ size, levels, longestSide }) {
    // Leave alone what the player may be typing.
    if (this.size && isSameSize(size, this.size)) return;
    Object.assign(this, { size, levels });
    const names = Object.keys(levels);
    const option = (name) => new Option(name[0].toUpperCase() + name.slice(1), name);
    this.level.replaceChildren(...[...names, "custom"].map(option));
    this.level.value = names.find((name) => isSameSize(levels[name], size)) ?? "custom";
    this.custom.hidden = this.level.value !== "custom";
    this.fill(size);
    for (const input of this.inputs) if (input.name !== "mines") input.max = longestSide;
  }
}

class History {
  constructor(find, send) {
    this.slider = find("slider");
    this.label = find("move");
    this.slider.addEventListener("input", () => {
      this.wanted = this.slider.valueAsNumber;
      send({ do: "review", move: this.wanted });
    });
  }

  draw({ move, moves }) {
    // Answers to earlier positions of the slider must not pull it back.
    if (move === this.wanted || moves !== Number(this.slider.max)) this.wanted = undefined;
    this.slider.max = moves;
    this.slider.disabled = moves === 0;
    if (this.wanted === undefined) this.slider.value = move;
    this.label.textContent = `Move ${move} of ${moves}`;
  }
}

// To a notebook, a stray letter would add, cut or delete a cell. Gives the function that undoes it.
function keepKeysWithin(root) {
  root.addEventListener("keydown", (event) => isForNotebook(event) || event.stopPropagation());
  // Notebook 7 takes a key on its way down, unless the focused element has this attribute. It is
  // set for each key, so that Shift-Enter and Ctrl-S still reach the notebook.
  const claim = (event) =>
    root.contains(event.target) &&
    event.target.toggleAttribute("data-lm-suppress-shortcuts", !isForNotebook(event));
  window.addEventListener("keydown", claim, true);
  return () => window.removeEventListener("keydown", claim, true);
}

function render({ model, el }) {
  const root = element({ className: "ms-widget", innerHTML: PAGE });
  const releaseKeys = keepKeysWithin(root);
  el.append(root);

  const find = (name) => root.querySelector(`.ms-${name}`);
  find("hide-still").textContent = `.${model.get("_still_id")} { display: none }`;
  const kernel = new KernelLink(model, drawStatus);
  const send = (command) => kernel.send(command);
  let primary;
  const board = new Board(find, send, () => primary);
  const parts = [board, new SizeChooser(find, send), new History(find, send)];

  function setPrimary(action) {
    primary = action;
    for (const name of ["flag", "explain"])
      find(name).setAttribute("aria-pressed", name === action);
  }

  setPrimary("open");
  find("flag").onclick = () => setPrimary(primary === "flag" ? "open" : "flag");
  find("explain").onclick = () => {
    setPrimary(primary === "explain" ? "open" : "explain");
    if (primary === "explain") board.ask("explain");
  };
  for (const name of ["retry", "undo", "hint", "probabilities"]) {
    find(name).onclick = () => board.ask(name);
  }
  find("next").onclick = () => {
    const { question, cursor, step, steps } = model.get("_view").advice;
    if (step < steps) send({ do: question, row: cursor[0], col: cursor[1] });
  };

  function drawStatus() {
    const total = Math.floor(kernel.seconds());
    setText(find("clock"), `${Math.floor(total / 60)}:${String(total % 60).padStart(2, "0")}`);
    root.dataset.kernel = kernel.state;
    const { move, moves, status } = model.get("_view");
    const usual = [move < moves ? "Looking back" : HEADLINES[status], ""];
    const [headline, silence] = SILENCES[kernel.state] ?? usual;
    setText(find("headline"), headline);
    setText(find("silence"), silence);
    find("silence").hidden = !silence;
  }

  function draw() {
    const view = model.get("_view");
    const { step, steps } = view.advice ?? { step: 1, steps: 1 };
    const isOver = view.status === "won" || view.status === "lost";
    root.dataset.status = view.status;
    root.style.setProperty("--ms-cols", view.size.cols);
    for (const part of parts) part.draw(view);
    setText(find("mines-left"), String(view.minesLeft));
    find("mines-left").setAttribute("aria-label", `Mines left: ${view.minesLeft}`);
    drawStatus();
    // A line must not break inside a (row, col).
    setText(find("message"), view.message.replace(/(\(\d+,) /g, "$1\u00a0"));
    find("message").classList.toggle("ms-notice", view.isNotice);
    find("steps").hidden = steps === 1;
    setText(find("step"), `Step ${step} of ${steps}`);
    find("probabilities").setAttribute("aria-pressed", view.probabilities);
    // A button that became `disabled` under the keyboard would lose the focus.
    find("retry").setAttribute("aria-disabled", view.moves === 0);
    find("undo").setAttribute("aria-disabled", view.moves === 0 || view.move < view.moves);
    find("hint").setAttribute("aria-disabled", isOver);
    find("next").setAttribute("aria-disabled", step === steps);
  }

  draw();
  model.on("change:_view", draw);
  return () => {
    releaseKeys();
    kernel.close();
    model.off("change:_view", draw);
  };
}

export default { render };
