// Draws the kernel's view of a game and sends it commands. No rule of the game is here.

const ICONS = {
  flag: "M5 14V2.5l8 3.2L5 9M3 14h5",
  clock: "M8 5.5v3.2l2 1.3M6.5 1.5h3M8 3.3a5.4 5.4 0 1 0 .01 0",
  new: "M8 3v10M3 8h10",
  retry: "M13 8a5 5 0 1 1-1.7-3.8L13 5.8m0-3.3v3.3H9.7",
  undo: "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H6",
  hint: "M6.5 14.5h3M6 12c0-2-2.3-2.7-2.3-5.7a4.3 4.3 0 0 1 8.6 0C12.3 9.3 10 10 10 12z",
  probabilities: "M12.5 3l-9 10M4.5 2.8a1.7 1.7 0 1 0 .01 0M11.5 9.8a1.7 1.7 0 1 0 .01 0",
};

const TILE_NAMES = {
  0: "empty",
  flag: "flagged",
  "wrong-flag": "wrongly flagged",
  exploded: "the mine that went off",
  "cleared-mine": "mine",
  "cleared-flag": "flagged mine",
};

const MARK_NAMES = {
  "hint-safe": "hinted as safe",
  "hint-mine": "hinted as a mine",
  "hint-guess": "hinted as the best guess",
  because: "used by the hint",
  "last-move": "the last move",
};

const HEADLINES = { ready: "Pick a cell", playing: "", won: "You won", lost: "You lost" };
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const SHORTCUTS = { u: "undo", h: "hint", p: "probabilities" };
const HELP = "Arrows move, Space opens, F flags.";

const icon = (name) =>
  `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;

const button = (name, label, title) =>
  `<button type="button" class="ms-${name}" title="${title}">${icon(name)}${label}</button>`;

const numberField = (name, label, least) =>
  `<label>${label}<input name="${name}" type="number" min="${least}" required></label>`;

// Text from the kernel never goes in here, only into textContent and attributes.
const PAGE = `
  <div class="ms-bar">
    <select class="ms-level" aria-label="Level">
      <option value="beginner">Beginner</option>
      <option value="intermediate">Intermediate</option>
      <option value="expert">Expert</option>
      <option value="custom">Custom</option>
    </select>
    ${button("new", "New game", "A new board of this size")}
    ${button("retry", "Retry", "The same mines again")}
  </div>
  <form class="ms-bar ms-custom" hidden>
    ${numberField("rows", "Rows", 1)}
    ${numberField("cols", "Columns", 1)}
    ${numberField("mines", "Mines", 0)}
    <button>Start</button>
  </form>
  <div class="ms-frame">
    <div class="ms-score">
      <span>${icon("flag")}<span class="ms-mines-left" role="img"></span></span>
      <span class="ms-headline" role="status"></span>
      <span><span class="ms-clock" role="timer" aria-label="Time"></span>${icon("clock")}</span>
    </div>
    <div class="ms-scroll">
      <div class="ms-board">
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
    ${button("undo", "Undo", "Take back the last move (U)")}
    ${button("hint", "Hint", "The next step, and why (H)")}
    ${button("probabilities", "Probabilities", "The chance of a mine in each cell, in percent (P)")}
  </div>
  <p class="ms-message" role="status" data-help="${HELP}"></p>`;

function element(properties, children = []) {
  const made = Object.assign(document.createElement("div"), properties);
  made.append(...children);
  return made;
}

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const isForNotebook = ({ key, ctrlKey, metaKey, altKey, shiftKey }) =>
  ctrlKey || metaKey || altKey || key === "Escape" || (shiftKey && key === "Enter");

// Writing the same text again would make a screen reader say it again.
function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

class Board {
  constructor(find, send, isFlagging) {
    this.find = find;
    this.cells = [];
    this.cursor = 0;
    const grid = find("grid");
    const play = (action, index) => {
      this.moveCursor(index);
      send({ do: action, row: Math.floor(index / this.cols), col: index % this.cols });
    };
    const onCell = (type, choose) =>
      grid.addEventListener(type, (event) => {
        const index = this.cells.indexOf(event.target);
        const action = choose(event);
        if (!action) return;
        event.preventDefault();
        event.stopPropagation();
        if (index >= 0) play(action, index);
      });
    const primary = () => (isFlagging() ? "flag" : "open");
    onCell("click", primary);
    onCell("contextmenu", () => "flag");
    onCell("auxclick", (event) => event.button === 1 && "chord");
    grid.addEventListener("focusin", (event) => this.moveCursor(this.cells.indexOf(event.target)));
    // Otherwise the middle button starts to scroll the page.
    grid.addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());
    grid.addEventListener("keydown", (event) => {
      if (isForNotebook(event)) return;
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      if (key in STEPS) this.step(...STEPS[key]);
      else if (key === "Home" || key === "End")
        this.step(0, key === "End" ? this.cols : -this.cols);
      else if (key === " " || key === "Enter") play(primary(), this.cursor);
      else if (key === "f") play("flag", this.cursor);
      else if (key in SHORTCUTS) send({ do: SHORTCUTS[key] });
      else return;
      event.preventDefault();
    });
  }

  step(down, right) {
    const within = (value, side) => Math.min(Math.max(value, 0), side - 1);
    const row = within(Math.floor(this.cursor / this.cols) + down, this.rows);
    this.moveCursor(row * this.cols + within((this.cursor % this.cols) + right, this.cols));
  }

  moveCursor(index) {
    this.cells[this.cursor].tabIndex = -1;
    this.cursor = index;
    this.cells[index].tabIndex = 0;
    this.cells[index].focus();
  }

  build({ rows, cols }) {
    Object.assign(this, { rows, cols, cursor: 0, drawn: [] });
    this.cells = times(rows * cols, (index) => element({ tabIndex: index === 0 ? 0 : -1 }));
    const lines = times(rows, (row) => element({}, this.cells.slice(row * cols, (row + 1) * cols)));
    for (const cell of this.cells) cell.setAttribute("role", "gridcell");
    for (const line of lines) line.setAttribute("role", "row");
    const labels = (count) => times(count, (index) => element({ textContent: index }));
    this.find("grid").replaceChildren(...lines);
    this.find("row-labels").replaceChildren(...labels(rows));
    this.find("col-labels").replaceChildren(...labels(cols));
  }

  draw({ size, tiles, marks, heat }) {
    if (size.rows !== this.rows || size.cols !== this.cols) this.build(size);
    tiles.forEach((tile, index) => {
      const look = [tile, marks[index], heat[index]];
      if (this.drawn[index] !== String(look)) this.drawCell(index, ...look);
      this.drawn[index] = String(look);
    });
  }

  drawCell(index, tile, mark = "", [fill, ink, percent] = ["", "", ""]) {
    const cell = this.cells[index];
    Object.assign(cell.dataset, { tile: fill ? `${tile}-on-heat` : tile, mark });
    Object.assign(cell.style, { backgroundColor: fill, color: ink });
    cell.textContent = tile === "hidden" ? percent : "";
    const facts = [TILE_NAMES[tile] ?? tile, percent && `${percent}% a mine`, MARK_NAMES[mark]];
    const place = `row ${Math.floor(index / this.cols)}, column ${index % this.cols}`;
    cell.setAttribute("aria-label", `${place}: ${facts.filter(Boolean).join(", ")}`);
  }
}

class SizeChooser {
  constructor(find, send, currentView) {
    this.level = find("level");
    this.form = find("custom");
    this.inputs = [...this.form.querySelectorAll("input")];
    const start = ([rows, cols, mines]) => send({ do: "new", rows, cols, mines });
    this.level.addEventListener("change", () => {
      this.form.hidden = this.level.value !== "custom";
      if (this.form.hidden) start(currentView().levels[this.level.value]);
    });
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      start(this.inputs.map((input) => input.valueAsNumber));
    });
  }

  draw({ size, levels, longestSide }) {
    const numbers = String([size.rows, size.cols, size.mines]);
    // Leave alone what the player may be typing.
    if (numbers === this.drawn) return;
    this.drawn = numbers;
    this.level.value =
      Object.keys(levels).find((name) => String(levels[name]) === numbers) ?? "custom";
    this.form.hidden = this.level.value !== "custom";
    for (const input of this.inputs) {
      input.value = size[input.name];
      if (input.name !== "mines") input.max = longestSide;
    }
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

function render({ model, el }) {
  const root = element({ className: "ms-widget", innerHTML: PAGE });
  // To JupyterLab, a stray letter would add, cut or delete a cell of the notebook.
  root.addEventListener("keydown", (event) => isForNotebook(event) || event.stopPropagation());
  el.append(root);

  const find = (name) => root.querySelector(`.ms-${name}`);
  const send = (command) => model.send(command);
  const currentView = () => model.get("_view");
  const isFlagging = () => find("flag").getAttribute("aria-pressed") === "true";
  const parts = [
    new Board(find, send, isFlagging),
    new SizeChooser(find, send, currentView),
    new History(find, send),
  ];

  find("flag").setAttribute("aria-pressed", false);
  find("flag").onclick = () => find("flag").setAttribute("aria-pressed", !isFlagging());
  find("new").onclick = () => send({ do: "new", ...currentView().size });
  for (const name of ["retry", "undo", "hint", "probabilities"]) {
    find(name).onclick = () => send({ do: name });
  }

  let receivedAt;
  function drawClock() {
    const { seconds, running } = currentView();
    const total = Math.floor(seconds + (running ? (performance.now() - receivedAt) / 1000 : 0));
    setText(find("clock"), `${Math.floor(total / 60)}:${String(total % 60).padStart(2, "0")}`);
  }

  function draw() {
    const view = currentView();
    receivedAt = performance.now();
    root.dataset.status = view.status;
    root.style.setProperty("--ms-cols", view.size.cols);
    for (const part of parts) part.draw(view);
    drawClock();
    setText(find("mines-left"), String(view.minesLeft));
    find("mines-left").setAttribute("aria-label", `Mines left: ${view.minesLeft}`);
    setText(find("headline"), view.move < view.moves ? "Looking back" : HEADLINES[view.status]);
    setText(find("message"), view.message);
    find("message").classList.toggle("ms-notice", view.isNotice);
    find("probabilities").setAttribute("aria-pressed", view.probabilities);
    // A button that became `disabled` under the keyboard would lose the focus.
    for (const name of ["undo", "retry"])
      find(name).setAttribute("aria-disabled", view.moves === 0);
    find("hint").setAttribute("aria-disabled", view.status === "won" || view.status === "lost");
  }

  draw();
  model.on("change:_view", draw);
  // The clock has moved on if the view was made some time ago.
  send({ do: "redraw" });
  const ticking = setInterval(drawClock, 200);
  return () => {
    clearInterval(ticking);
    model.off("change:_view", draw);
  };
}

export default { render };
