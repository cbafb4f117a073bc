// Draws the grid of cells, and turns clicks, taps and keys on it into commands.

// These are a screen reader's words for tiles and marks. Other tiles are read by their own names.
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
  named: "named by the hint",
  goal: "to be proved",
  "next-move": "the next move",
};

// The solver's heat is a chance of a mine. A user's own may mean anything.
const HEAT_NAMES = {
  "": (label) => `${label}% a mine`,
  percent: (label) => `heat ${label}%`,
  plain: (label) => `heat ${label}`,
};

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const SHORTCUTS = { f: "flag", u: "undo", h: "hint", e: "explain", p: "probabilities" };
// A finger that stays this long, and within this many pixels, flags the cell under it.
const LONG_PRESS = { ms: 400, pixels: 10 };

function element(properties, children = []) {
  const made = Object.assign(document.createElement("div"), properties);
  made.append(...children);
  return made;
}

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

class Board {
  // A plain click, Space or Enter sends this command. The Flag and Explain switches change it.
  clickCommand = "open";

  constructor(root, find, send) {
    Object.assign(this, { find, send, cells: [], cursor: 0 });
    this.listenToPointer(find("grid"));
    this.listenToKeys(root);
  }

  get hasFocus() {
    const grid = this.find("grid");
    return grid.contains(grid.getRootNode().activeElement);
  }

  focus() {
    this.cells[this.cursor].focus({ preventScroll: true });
  }

  sendAtCursor(name) {
    // On a hint's last page, asking again changes nothing, and is a wish to see its cell.
    if (name === "hint" && this.proof && !this.proof.hasNext) this.showProof();
    this.send({ do: name, row: Math.floor(this.cursor / this.cols), col: this.cursor % this.cols });
  }

  listenToPointer(grid) {
    const sendAt = (target, action) => {
      const index = this.cells.indexOf(target);
      if (index < 0) return;
      this.moveCursor(index);
      this.sendAtCursor(action);
    };
    // One press flags once, however it comes: a Ctrl-click as `contextmenu`, `click` or both, and a
    // long press by the timer below, as `contextmenu` or both, and perhaps then as a `click`.
    let hasFlagged = false;
    const flagOnce = (target) => {
      if (!hasFlagged) sendAt(target, "flag");
      hasFlagged = true;
    };
    const take = (type, listener) =>
      grid.addEventListener(type, (event) => {
        event.preventDefault();
        event.stopPropagation();
        listener(event);
      });
    take("contextmenu", ({ target }) => flagOnce(target));
    take("click", ({ target, ctrlKey }) => {
      if (ctrlKey) flagOnce(target);
      else if (!hasFlagged) sendAt(target, this.clickCommand);
      hasFlagged = false;
    });
    take("auxclick", ({ target, button }) => button === 1 && sendAt(target, "chord"));
    // By default, the middle button would start to scroll the page.
    grid.addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());
    // The keyboard's menu key is a press too.
    grid.addEventListener("keydown", () => (hasFlagged = false));

    let press, timer;
    grid.addEventListener("pointerdown", (event) => {
      [press, hasFlagged] = [event, false];
      clearTimeout(timer);
      // Safari on a tablet or a phone sends no `contextmenu`.
      if (event.pointerType !== "mouse" && event.isPrimary)
        timer = setTimeout(flagOnce, LONG_PRESS.ms, event.target);
    });
    grid.addEventListener("pointermove", ({ x, y }) => {
      if (press && Math.hypot(x - press.x, y - press.y) > LONG_PRESS.pixels) clearTimeout(timer);
    });
    for (const type of ["pointerup", "pointercancel"])
      grid.addEventListener(type, () => clearTimeout(timer));
  }

  // A key reaches the board from any control that has no use for it, and brings the focus along.
  listenToKeys(root) {
    root.addEventListener("focusin", ({ target }) => {
      if (this.cells.includes(target)) this.moveCursor(this.cells.indexOf(target));
    });
    root.addEventListener("keydown", (event) => {
      const { target } = event;
      if (isForNotebook(event) || target.matches("select, [type=number]")) return;
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      if (key in SHORTCUTS) this.sendAtCursor(SHORTCUTS[key]);
      else if (target.matches("[type=range]")) return;
      else if (key in STEPS) this.step(...STEPS[key]);
      else if (key === "Home" || key === "End")
        this.step(0, key === "End" ? this.cols : -this.cols);
      else if ((key === " " || key === "Enter") && this.hasFocus) {
        // Enter may still be held down from starting the game, and must not open a cell.
        if (!event.repeat) this.sendAtCursor(this.clickCommand);
      } else return;
      event.preventDefault();
      this.focus();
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

  // Scrolls the board, but not the page, to show a cell and `around` more cells on each side of it.
  bringIntoSight(index, around) {
    const scroll = this.find("scroll");
    const [cell, port, corner] = [this.cells[index], scroll, this.find("corner")].map((part) =>
      part.getBoundingClientRect(),
    );
    // Along one axis, the distance to scroll so that the cell at `start` is within `from` to `to`.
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
    const hadFocus = this.hasFocus;
    Object.assign(this, { rows, cols, cursor: 0, drawn: [] });
    this.cells = times(rows * cols, (index) => element({ tabIndex: index === 0 ? 0 : -1 }));
    const lines = times(rows, (row) => element({}, this.cells.slice(row * cols, (row + 1) * cols)));
    for (const cell of this.cells) cell.setAttribute("role", "gridcell");
    for (const line of lines) line.setAttribute("role", "row");
    const labels = (count) => times(count, (index) => element({ textContent: index }));
    this.find("grid").replaceChildren(...lines);
    this.find("row-labels").replaceChildren(...labels(rows));
    this.find("col-labels").replaceChildren(...labels(cols));
    if (hadFocus) this.focus();
  }

  draw({ size, tiles, marks, heat, proof, watch }) {
    if (size.rows !== this.rows || size.cols !== this.cols) this.build(size);
    tiles.forEach((tile, index) => {
      const look = [tile, marks[index], heat[index], watch?.heatScale];
      if (this.drawn[index] !== String(look)) this.drawCell(index, ...look);
      this.drawn[index] = String(look);
    });
    // The board scrolls only once for each page of a proof, so that the player can scroll away.
    const isNewPage = proof && JSON.stringify(proof) !== JSON.stringify(this.proof);
    this.proof = proof;
    if (isNewPage) this.showProof();
  }

  showProof() {
    const [row, col] = this.proof.cell;
    this.bringIntoSight(row * this.cols + col, 2);
  }

  drawCell(index, tile, mark = "", [fill, ink, percent] = ["", "", ""], scale = "") {
    const cell = this.cells[index];
    Object.assign(cell.dataset, { tile: fill ? `${tile}-on-heat` : tile, mark });
    Object.assign(cell.style, { backgroundColor: fill, color: ink });
    cell.textContent = tile === "hidden" ? percent : "";
    const facts = [TILE_NAMES[tile] ?? tile, percent && HEAT_NAMES[scale](percent), MARK_NAMES[mark]];
    const place = `row ${Math.floor(index / this.cols)}, column ${index % this.cols}`;
    cell.setAttribute("aria-label", `${place}: ${facts.filter(Boolean).join(", ")}`);
  }
}
