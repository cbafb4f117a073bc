// The buttons and the words of a policy that is being watched. Playing on is paced from here.

class PolicyBar {
  constructor(find, send) {
    Object.assign(this, { find, send, isPlaying: false });
    find("policy-move").addEventListener("click", () => {
      this.stop();
      this.move();
    });
    find("policy-play").addEventListener("click", () => {
      if (this.isPlaying) return this.stop();
      this.setPlaying(this.canMove);
      this.move();
    });
  }

  move() {
    this.send({ do: "policy-move" });
  }

  stop() {
    this.setPlaying(false);
  }

  setPlaying(isPlaying) {
    clearTimeout(this.timer);
    this.isPlaying = isPlaying;
    this.find("policy-play").setAttribute("aria-pressed", isPlaying);
  }

  draw({ watch, status, move, moves, isWarning }) {
    const seconds = watch?.seconds ?? null;
    this.canMove = seconds !== null;
    this.find("policy").hidden = !watch?.hasPolicy;
    setTextOrHide(this.find("policy-words"), watch?.words ?? "");
    this.find("policy-words").classList.toggle("ms-warning", Boolean(watch?.hasFailed));
    // After a failure, Next move asks the policy again.
    const isIdle = status === "won" || status === "lost" || move < moves;
    this.find("policy-move").setAttribute("aria-disabled", isIdle);
    this.find("policy-play").setAttribute("aria-disabled", !this.canMove);
    this.setPlaying(this.isPlaying && this.canMove && !isWarning);
    if (this.isPlaying) this.timer = setTimeout(() => this.move(), 1000 * seconds);
  }
}
