// Sends commands to the kernel, keeps the game's time, and notices when the kernel stops answering.

const TICK_MS = 200;
// An answer that takes longer than this is overdue.
const PATIENCE_MS = 3000;
// While the clock runs, the page checks this often that the kernel is alive.
const HEARTBEAT_MS = 5000;
// Where the kernel cannot tell that a cell has run, the page asks this often for that cell's moves.
const POLL_MS = 500;

class KernelLink {
  // The state is "live", or "waiting" while an answer is overdue, or "gone" after a restart.
  state = "live";

  constructor(model, { onTick, onRefusal }) {
    this.model = model;
    // The kernel's first answer starts the clock, so the clock of a saved widget stands still.
    this.setTime({ seconds: model.get("_view").seconds, running: false });
    this.listeners = Object.entries({
      "change:_view": () => this.setTime(model.get("_view")),
      "msg:custom": (answer) => {
        Object.assign(this, { state: "live", askedAt: undefined });
        this.setTime(answer);
        if (answer.refused) onRefusal(answer.refused);
      },
      // Jupyter sends this event when the kernel restarts.
      comm_live_update: () => this.fallSilent("gone"),
    });
    for (const [name, listener] of this.listeners) model.on(name, listener);
    this.ticking = setInterval(() => {
      this.tick();
      onTick();
    }, TICK_MS);
    this.send({ do: "redraw" });
  }

  send(command) {
    this.askedAt ??= performance.now();
    try {
      this.model.send(command);
    } catch {
      // Jupyter refuses to send once the kernel has died or been shut down.
      this.fallSilent("gone");
    }
  }

  seconds() {
    return this.secondsHeard + (this.isRunning ? (performance.now() - this.heardAt) / 1000 : 0);
  }

  close() {
    clearInterval(this.ticking);
    for (const [name, listener] of this.listeners) this.model.off(name, listener);
  }

  setTime({ seconds, running }) {
    Object.assign(this, { secondsHeard: seconds, isRunning: running, heardAt: performance.now() });
  }

  fallSilent(state) {
    this.state = state;
    this.setTime({ seconds: this.seconds(), running: false });
  }

  tick() {
    if (this.state !== "live" || document.hidden) return;
    const now = performance.now();
    const heartbeat = this.isRunning ? HEARTBEAT_MS : Infinity;
    if (this.askedAt !== undefined) {
      if (now - this.askedAt > PATIENCE_MS) this.fallSilent("waiting");
    } else if (now - this.heardAt > (this.model.get("_must_poll") ? POLL_MS : heartbeat)) {
      this.send({ do: "redraw" });
    }
  }
}
