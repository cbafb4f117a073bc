// Lets only one tab at a time edit a file. Two would each save over the other's work.

export class TabLock {
  isHeld = false;
  #release = () => {};
  #giveUp = () => {};

  // `onLoss` is called if another tab takes the file away.
  constructor(onLoss) {
    this.onLoss = onLoss;
  }

  // Resolves once no other tab has the file or, with `steal`, at once.
  claim(path, { steal = false } = {}) {
    this.path = path;
    this.#giveUp();
    this.#release();
    const waiting = new AbortController();
    this.#giveUp = () => waiting.abort();
    const name = new URL(`../${path}`, import.meta.url).href;
    return new Promise((granted) => {
      const hold = () => {
        this.isHeld = true;
        granted();
        return new Promise((release) => (this.#release = release));
      };
      const options = steal ? { steal } : { signal: waiting.signal };
      navigator.locks.request(name, options, hold).catch(() => {
        if (waiting.signal.aborted) return;
        this.isHeld = false;
        this.onLoss();
      });
    });
  }
}
