// Draws the kernel's view of a game and sends it commands. No rule of the game is here.
// _widget_files.py puts the other widget_*.js files before this one, to make a single module.

const ICONS = {
  "policy-move": "M4 3l6.5 5L4 13zM12.5 3v10",
  "policy-play": "M4.5 2.5l8 5.5-8 5.5z",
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
const KEY_HELP = "Arrows move, Space opens, F flags.";
const MOUSE_HELP = `Click to open, right click to flag. ${KEY_HELP}`;
const TOUCH_HELP = "Tap a cell to open it. Press and hold to flag it.";
// The headline and the alert for each state of a kernel that does not answer. A host that
// has no kernel to speak of passes its own to `render`.
const KERNEL_ALERTS = {
  waiting: ["Waiting", "The kernel is not answering. If it was restarted, run the cell again."],
  gone: ["No kernel", "This game's kernel has stopped. Run the cell again to play."],
};

const icon = (name) =>
  `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;

const button = (name, label, title) =>
  `<button type="button" class="ms-${name}" title="${title}">${icon(name)}${label}</button>`;

const numberField = (name, label, least) =>
  `<label>${label}<input name="${name}" type="number" min="${least}" required></label>`;

// Text from the kernel never goes into this markup, but only into textContent and attributes.
// The size boxes are not in a <form>, since some hosts block forms.
const PAGE = `
  <div class="ms-bar ms-games">
    <select class="ms-level" aria-label="Level"></select>
    <select class="ms-rule" aria-label="Rule"></select>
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
        <div class="ms-grid" role="grid" aria-label="Minefield. ${KEY_HELP}"></div>
      </div>
    </div>
    <div class="ms-history">
      <input class="ms-slider" type="range" min="0" aria-label="Move">
      <span class="ms-move" aria-hidden="true"></span>
    </div>
  </div>
  <div class="ms-bar ms-tools">
    ${button("flag", "Flag", "Make a click or a tap place a flag")}
    ${button("hint", "Hint", "The way to a safe cell near the cursor (H)")}
    ${button("explain", "Explain", "Make a click or a tap explain a cell (E)")}
    ${button("probabilities", "Probabilities", "The chance of a mine in each cell, in percent (P)")}
  </div>
  <div class="ms-bar ms-policy" hidden>
    ${button("policy-move", "Next move", "Let the policy make the move that is ringed")}
    ${button("policy-play", "Play on", "Let the policy play until you press again or move")}
  </div>
  <div class="ms-words">
    <p class="ms-policy-words" role="status" hidden></p>
    <p class="ms-verdict" role="status" hidden></p>
    <div class="ms-bar ms-steps" hidden>
      <span class="ms-step"></span>
      <button type="button" class="ms-previous">Previous</button>
      <button type="button" class="ms-next">Next step</button>
    </div>
    <p class="ms-earlier" hidden></p>
    <p class="ms-message" role="status" data-mouse="${MOUSE_HELP}" data-touch="${TOUCH_HELP}"></p>
    <p class="ms-alert ms-warning" role="alert" hidden></p>
  </div>
  <style class="ms-hide-snapshot"></style>`;

// Writing the same text again would make a screen reader say it again.
function setText(target, text) {
  // A no-break space keeps each (row, col) on one line.
  const glued = text.replace(/(\(\d+,) /g, "$1\u00a0");
  if (target.textContent !== glued) target.textContent = glued;
}

function setTextOrHide(target, text) {
  setText(target, text);
  target.hidden = !text;
}

// The slider that looks back through the moves.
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
    // While the slider is dragged, late answers about its earlier places must not pull it back.
    if (move === this.wanted || moves !== Number(this.slider.max)) this.wanted = undefined;
    this.slider.max = moves;
    this.slider.disabled = moves === 0;
    if (this.wanted === undefined) this.slider.value = move;
    this.label.textContent = `Move ${move} of ${moves}`;
  }
}

function render({ model, el, alerts = KERNEL_ALERTS }) {
  const root = element({ className: "ms-widget", innerHTML: PAGE });
  el.append(root);
  const closing = new AbortController();
  keepKeysWithin(root, closing.signal);
  liftHeightLimit(root, closing.signal);

  const find = (name) => root.querySelector(`.ms-${name}`);
  find("hide-snapshot").textContent = `.${model.get("_snapshot_id")} { display: none }`;
  function send(command) {
    // With Flag or Explain left on, the first click of a new game would seem to do nothing.
    if (command.do === "new" || command.do === "retry") setClickCommand("open");
    // Whatever the player does, but for a look at the odds, takes the game over from a policy.
    if (command.do !== "policy-move" && command.do !== "probabilities") policy.stop();
    kernel.send(command);
  }
  const board = new Board(root, find, send);
  const chooser = new GameChooser(find, send, board);
  const policy = new PolicyBar(find, send);
  const parts = [board, chooser, policy, new History(find, send)];
  const onRefusal = (command) => chooser.onRefusal(command);
  const kernel = new KernelLink(model, { onTick: drawStatus, onRefusal });

  // Each switch makes a plain click send another command, and only one can be on.
  const switches = { flag: "flag-or-chord", explain: "explain" };
  function setClickCommand(command) {
    board.clickCommand = command;
    for (const name in switches)
      find(name).setAttribute("aria-pressed", switches[name] === command);
  }
  setClickCommand("open");
  for (const [name, command] of Object.entries(switches)) {
    find(name).addEventListener("click", () => {
      setClickCommand(board.clickCommand === command ? "open" : command);
      if (board.clickCommand === "explain") board.sendAtCursor("explain");
    });
  }
  for (const name of ["retry", "undo", "hint", "probabilities", "previous", "next"]) {
    find(name).addEventListener("click", () => board.sendAtCursor(name));
  }
  // A button that the mouse or a finger pressed hands the keys back to the board. One that a key
  // pressed keeps them, so that Enter presses it again. Start and New game see to this themselves.
  root.addEventListener("click", ({ target, detail: clicks }) => {
    if (clicks > 0 && target.closest("button:not(.ms-start, .ms-new)")) board.focus();
  });

  function drawStatus() {
    const total = Math.floor(kernel.seconds());
    setText(find("clock"), `${Math.floor(total / 60)}:${String(total % 60).padStart(2, "0")}`);
    root.dataset.kernel = kernel.state;
    const { move, moves, status } = model.get("_view");
    const usual = [move < moves ? "Looking back" : HEADLINES[status], ""];
    const [headline, alert] = alerts[kernel.state] ?? usual;
    setText(find("headline"), headline);
    setTextOrHide(find("alert"), alert);
  }

  function drawWords({ verdict, proof, message, isWarning }) {
    setTextOrHide(find("verdict"), verdict);
    find("steps").hidden = !proof?.hasPrevious && !proof?.hasNext;
    setText(find("step"), proof?.progress ?? "");
    setTextOrHide(find("earlier"), message ? "" : (proof?.earlier ?? ""));
    setText(find("message"), message || (proof?.text ?? ""));
    find("message").classList.toggle("ms-warning", isWarning);
    // Where a host limits the height of the words, the part to read now must not be below the rest.
    const words = find("words");
    if (proof) words.scrollTop = proof.earlier ? words.scrollHeight : 0;
  }

  function draw() {
    const view = model.get("_view");
    root.dataset.status = view.status;
    root.style.setProperty("--ms-rows", view.size.rows);
    root.style.setProperty("--ms-cols", view.size.cols);
    setText(find("mines-left"), String(view.minesLeft));
    find("mines-left").setAttribute("aria-label", `Mines left: ${view.minesLeft}`);
    drawStatus();
    drawWords(view);
    for (const part of parts) part.draw(view);
    find("probabilities").setAttribute("aria-pressed", view.probabilities);
    // These buttons only look disabled, since one that became `disabled` would lose the focus.
    find("retry").setAttribute("aria-disabled", view.moves === 0);
    find("undo").setAttribute("aria-disabled", view.moves === 0 || view.move < view.moves);
    for (const name of ["hint", "probabilities"])
      find(name).setAttribute("aria-disabled", view.status === "won");
    find("previous").setAttribute("aria-disabled", !view.proof?.hasPrevious);
    find("next").setAttribute("aria-disabled", !view.proof?.hasNext);
  }

  draw();
  model.on("change:_view", draw);
  return () => {
    closing.abort();
    policy.stop();
    kernel.close();
    model.off("change:_view", draw);
  };
}

export default { initialize: ({ model }) => keepSnapshotCurrent(model), render };
