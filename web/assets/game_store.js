// Keeps games in the browser's storage. A record is never rewritten: each move stores a new one and
// removes the one before. So two tabs that play on from one game cannot save over each other.
//
// A record is JSON: { version, game, seconds, title, isUnfinished, playedAt }, where `game` is the
// text of a saved game. Every later version of the site must go on reading it.

const VERSION = 1;
const MOST_GAMES = 30;
// Several sites may share a host, and so its storage.
const PREFIX = `minesweeper:${new URL("..", import.meta.url).pathname}:game:`;

function read(key) {
  try {
    const record = JSON.parse(localStorage.getItem(key));
    return record.version === VERSION ? { ...record, key } : null;
  } catch {
    // What this version cannot read stays where it is.
    return null;
  }
}

// The records, from the last that was played.
function records() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return keys
    .map(read)
    .filter(Boolean)
    .sort((a, b) => b.playedAt - a.playedAt);
}

// Each method throws if the browser's storage is full or switched off.
export class GameStore {
  // The record of this tab's game, which another tab may since have played on from.
  #own = null;

  // After a reload this is the tab's own game, and in a new tab the last that was played.
  lastGame() {
    return read(sessionStorage.getItem(PREFIX)) ?? records()[0];
  }

  otherUnfinishedGames() {
    return records().filter(({ key, isUnfinished }) => isUnfinished && key !== this.#own?.key);
  }

  // Takes a stored game up as this tab's or, given none, gets ready for a game that is not stored.
  turnTo(record = null) {
    const left = this.#own;
    this.#own = record;
    if (left && !left.isUnfinished) localStorage.removeItem(left.key);
    if (record) sessionStorage.setItem(PREFIX, record.key);
  }

  keep({ game, seconds, title, isUnfinished }) {
    const before = this.#own;
    if (game === before?.game) return;
    const key = PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
    const record = { version: VERSION, game, seconds, title, isUnfinished, playedAt: Date.now() };
    localStorage.setItem(key, JSON.stringify(record));
    this.#own = { ...record, key };
    sessionStorage.setItem(PREFIX, key);
    for (const old of before ? [before] : records().slice(MOST_GAMES))
      localStorage.removeItem(old.key);
  }
}
