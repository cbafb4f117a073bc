// Commands to the kernel, the game's time, and whether the kernel is still there.

const TICK_MS = 200;
const PATIENCE_MS = 3000;
// How often to ask for news: to see that a running clock still has a game, and, in a host that does
// not tell the kernel when a cell has run, to show that cell's moves.
const HEARTBEAT_MS = 5000;
const POLL_MS = 500;

class KernelLink {
  // "live"; "waiting" when an answer is overdue, as from a busy kernel; or "gone".
  state = "live";

  constructor(model, onTick) {
    this.model = model;
    // The first answer starts the clock. A view saved in a notebook never gets one.
    this.setTime({ seconds: model.get("_view").seconds, running: false });
    this.listeners = Object.entries({
      "change:_view": () => this.setTime(model.get("_view")),
      "msg:custom": (time) => {
        Object.assign(this, { state: "live", askedAt: undefined });
        this.setTime(time);
      },
      // Jupyter's word that the kernel has restarted.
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
    return this.banked + (this.isRunning ? (performance.now() - this.heardAt) / 1000 : 0);
  }

  close() {
    clearInterval(this.ticking);
    for (const [name, listener] of this.listeners) this.model.off(name, listener);
  }

  setTime({ seconds, running }) {
    Object.assign(this, { banked: seconds, isRunning: running, heardAt: performance.now() });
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
    } else if (now - this.heardAt > (this.model.get("_hears_cells") ? heartbeat : POLL_MS)) {
      this.send({ do: "redraw" });
    }
  }
}
