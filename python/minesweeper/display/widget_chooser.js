// The lists of levels and rules, the boxes for a custom size, and the buttons that start a game.

const isSameSize = (a, b) => a.rows === b.rows && a.cols === b.cols && a.mines === b.mines;

class GameChooser {
  constructor(find, send, board) {
    Object.assign(this, { send, board });
    for (const name of ["level", "rule", "custom"]) this[name] = find(name);
    this.inputs = [...this.custom.querySelectorAll("input")];
    find("start").addEventListener("click", () => this.start());
    find("new").addEventListener("click", () => {
      // New game always gives a game, so it gives up a size that cannot be played.
      const isRefused = this.refused && isSameSize(this.refused, this.typedSize());
      if (isRefused || !this.inputs.every((input) => input.checkValidity())) this.showGame();
      this.start();
    });
    this.custom.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && this.inputs.includes(event.target)) this.start();
    });

    // The arrow keys pass through other choices on the way to the one that the player wants. So a
    // choice that a key made waits for Start.
    let isByKey = false;
    for (const list of [this.level, this.rule]) {
      for (const type of ["keydown", "keyup", "pointerdown", "blur"]) {
        list.addEventListener(type, () => (isByKey = type === "keydown"));
      }
      list.addEventListener("change", () => {
        const level = this.levels[this.level.value];
        if (list === this.level) this.fill(level ?? this.size);
        const isNew = !isSameSize(this.typedSize(), this.size) || this.rule.value !== this.gameRule;
        const startsNow = isNew && !isByKey && (Boolean(level) || list === this.rule);
        this.custom.hidden = Boolean(level) && (startsNow || !isNew);
        if (startsNow) this.start();
      });
    }
  }

  typedSize() {
    return Object.fromEntries(this.inputs.map((input) => [input.name, input.valueAsNumber]));
  }

  start() {
    if (!this.inputs.every((input) => input.reportValidity())) return;
    this.send({ do: "new", ...this.typedSize(), rule: this.rule.value });
    this.board.focus();
  }

  // The boxes check the rows and columns themselves, so the kernel can only have refused the mines.
  onRefusal(command) {
    if (command.do !== "new") return;
    this.refused = command;
    this.custom.hidden = false;
    if (this.board.hasFocus) this.inputs.at(-1).focus();
  }

  fill(size) {
    for (const input of this.inputs) input.value = size[input.name];
  }

  showGame() {
    const { levels, size } = this;
    const name = Object.keys(levels).find((name) => isSameSize(levels[name], size));
    this.level.value = name ?? "custom";
    this.rule.value = this.gameRule;
    this.custom.hidden = Boolean(name);
    this.fill(size);
  }

  draw({ size, levels, rule, rules, longestSide }) {
    // Unless the game's size or rule has changed, the boxes keep what the player may be typing.
    if (this.size && isSameSize(size, this.size) && rule === this.gameRule) return;
    Object.assign(this, { size, levels, gameRule: rule });
    const option = (name) => new Option(name[0].toUpperCase() + name.slice(1), name);
    this.level.replaceChildren(...[...Object.keys(levels), "custom"].map(option));
    this.rule.replaceChildren(...rules.map(option));
    this.showGame();
    for (const input of this.inputs) if (input.name !== "mines") input.max = longestSide;
  }
}
