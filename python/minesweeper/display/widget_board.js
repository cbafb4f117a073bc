// The grid of cells: what it shows, and what the mouse, a finger and the keys ask of it.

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
  "hint-guess": "hinted as a guess",
  because: "used by the hint",
  "last-move": "the last move",
};

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const SHORTCUTS = { f: "flag", u: "undo", h: "hint", e: "explain", p: "probabilities" };

function element(properties, children = []) {
  const made = Object.assign(document.createElement("div"), properties);
  made.append(...children);
  return made;
}

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const isForNotebook = ({ key, ctrlKey, metaKey, altKey, shiftKey }) =>
  ctrlKey || metaKey || altKey || key === "Escape" || (shiftKey && key === "Enter");

class Board {
  // `primary` gives the command that a plain click stands for.
  constructor(find, send, primary) {
    Object.assign(this, { find, send, cells: [], cursor: 0 });
    this.listenToPointer(find("grid"), primary);
    this.listenToKeys(find("grid"), primary);
  }

  // Sends a command, with the cell under the cursor.
  ask(name) {
    this.send({ do: name, row: Math.floor(this.cursor / this.cols), col: this.cursor % this.cols });
  }

  listenToPointer(grid, primary) {
    const onCell = (type, choose) =>
      grid.addEventListener(type, (event) => {
        const index = this.cells.indexOf(event.target);
        const action = choose(event);
        if (!action) return;
        event.preventDefault();
        event.stopPropagation();
        if (index < 0) return;
        this.moveCursor(index);
        this.ask(action);
      });
    // A Ctrl-click flags once, whether it comes as `contextmenu`, `click` or, in Safari, both.
    let hasFlagged = false;
    onCell("contextmenu", () => {
      hasFlagged = true;
      return "flag";
    });
    onCell("click", (event) => (event.ctrlKey ? !hasFlagged && "flag" : primary()));
    onCell("auxclick", (event) => event.button === 1 && "chord");
    grid.addEventListener("mousedown", (event) => {
      hasFlagged = false;
      // Otherwise the middle button starts to scroll the page.
      if (event.button === 1) event.preventDefault();
    });
  }

  listenToKeys(grid, primary) {
    grid.addEventListener("focusin", ({ target }) => {
      if (this.cells.includes(target)) this.moveCursor(this.cells.indexOf(target));
    });
    grid.addEventListener("keydown", (event) => {
      if (isForNotebook(event)) return;
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      if (key in STEPS) this.step(...STEPS[key]);
      else if (key === "Home" || key === "End")
        this.step(0, key === "End" ? this.cols : -this.cols);
      else if (key === " " || key === "Enter") this.ask(primary());
      else if (key in SHORTCUTS) this.ask(SHORTCUTS[key]);
      else return;
      event.preventDefault();
    });
  }

  step(down, right) {
    const within = (value, side) => Math.min(Math.max(value, 0), side - 1);
    const row = within(Math.floor(this.cursor / this.cols) + down, this.rows);
    this.moveCursor(row * this.cols + within((this.cursor % this.cols) + right, this.cols));
    this.bringIntoSight(this.cursor, 0);
  }

  moveCursor(index) {
    this.cells[this.cursor].tabIndex = -1;
    this.cursor = index;
    this.cells[index].tabIndex = 0;
    this.cells[index].focus();
  }

  // Scrolls the board, and not the page, until the cell and `around` more are clear of the labels.
  bringIntoSight(index, around) {
    const scroll = this.find("scroll");
    const [cell, port, corner] = [this.cells[index], scroll, this.find("corner")].map((part) =>
      part.getBoundingClientRect(),
    );
    const needed = (start, from, to) => {
      const margin = Math.min(around * cell.width, (to - from - cell.width) / 2);
      return Math.min(start - margin - from, 0) + Math.max(start + cell.width + margin - to, 0);
    };
    scroll.scrollBy(
      needed(cell.left, corner.right, port.left + scroll.clientWidth),
      needed(cell.top, corner.bottom, port.top + scroll.clientHeight),
    );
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

  draw({ size, tiles, marks, heat, advice }) {
    if (size.rows !== this.rows || size.cols !== this.cols) this.build(size);
    tiles.forEach((tile, index) => {
      const look = [tile, marks[index], heat[index]];
      if (this.drawn[index] !== String(look)) this.drawCell(index, ...look);
      this.drawn[index] = String(look);
    });
    // Once for each step, or the player could not scroll away from it.
    if (advice && this.advised !== JSON.stringify(advice))
      this.bringIntoSight(advice.cell[0] * this.cols + advice.cell[1], 2);
    this.advised = JSON.stringify(advice);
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
