// Ranks the manual's passages by how well they answer a question, as the reader types it.
// `Stemmer` comes from Sphinx's language_data.js.

import MiniSearch from "./minisearch.js";

const MOST_ANSWERS = 15;
const EXCERPT_LENGTH = 240;
const FIELD_WEIGHTS = { title: 3, page: 1, prose: 1, code: 0.4 };

// These make a sentence a question, and say nothing of its subject.
const FILLERS = `a an and any are as at be can could do does for from get have how i if in is it its like
  look me mean my need of on or s should that the there this to use want way what when where
  which why will with work you`.split(/\s+/);
// The words of a line count as one, since a reader cannot know which of them the manual uses.
const SYNONYMS = [
  "agent policy",
  "chance probability odds",
  "evaluate judge",
  "expert 16x30",
  "huge big",
  "key keyboard",
  "language llm",
  "largest biggest maximum",
  "mctx mcts",
  "pupil student",
  "repeat reproduce reproducible",
  "speed fast slow performance",
];

const stemmer = new Stemmer();
const usualStems = new Map(
  SYNONYMS.map((line) => line.split(" ").map((word) => stemmer.stemWord(word))).flatMap((same) =>
    same.map((it) => [it, same[0]]),
  ),
);
const [form, count, answers] = ["question", "count", "answers"].map((id) =>
  document.getElementById(id),
);

// A name such as `max_steps` or `MinefieldBatch` counts whole, and also by its parts.
function words(text) {
  return (text.match(/[\p{L}\p{N}_]+/gu) ?? []).flatMap((word) => {
    const parts = word.split(/_|(?<=[a-z])(?=[A-Z])/);
    return parts.length > 1 ? [word, ...parts] : [word];
  });
}

// The excerpts ask for thousands of stems at each key, so each is worked out once.
const stems = new Map(FILLERS.map((word) => [word, null]));

function stem(word) {
  const lower = word.toLowerCase();
  if (!stems.has(lower)) {
    const own = stemmer.stemWord(lower);
    stems.set(lower, usualStems.get(own) ?? own);
  }
  return stems.get(lower);
}

const passages = await (await fetch(new URL("passages.json", import.meta.url))).json();
const index = new MiniSearch({
  fields: Object.keys(FIELD_WEIGHTS),
  stringifyField: (value) => [value].flat().join(" "),
  tokenize: words,
  processTerm: stem,
});
index.addAll(passages.map((passage, id) => ({ id, ...passage })));

function search(question) {
  const isUnknown = (term) => !index.search(term, { processTerm: (same) => same }).length;
  const found = index.search(question, {
    boost: FIELD_WEIGHTS,
    // A word that the manual lacks may be half typed, or mistyped.
    prefix: isUnknown,
    fuzzy: (term) => term.length > 4 && isUnknown(term) && 0.2,
  });
  // Somebody who types a name wants its entry first.
  const name = `.${question.trim().replace(/^(ms|minesweeper)\./, "")}`;
  const isNamed = ({ id }) => passages[id].title.endsWith(name);
  return found.sort((a, b) => isNamed(b) - isNamed(a));
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The sentence that has the most of the words found, and what follows it, with those words marked.
function excerpt({ prose }, terms) {
  const hits = (text) => new Set(words(text).map(stem).filter((it) => terms.includes(it))).size;
  const sentences = prose.flatMap((paragraph) => paragraph.split(/(?<=[.?]) /));
  const scores = sentences.map(hits);
  let text = sentences.slice(scores.indexOf(Math.max(...scores))).join(" ");
  if (text.length > EXCERPT_LENGTH) text = text.slice(0, EXCERPT_LENGTH).replace(/\S*$/, "…");
  return text.split(/(\w+)/).map((part) => (hits(part) ? element("mark", {}, part) : part));
}

function answer({ id, terms }) {
  const passage = passages[id];
  return element(
    "li",
    {},
    element("a", { href: passage.address }, passage.title),
    element("small", {}, passage.page),
    element("p", {}, ...excerpt(passage, terms)),
  );
}

function show() {
  const question = form.q.value;
  const found = search(question).slice(0, MOST_ANSWERS);
  answers.replaceChildren(...found.map(answer));
  const verdict = found.length ? "The best answers come first." : "Nothing has those words.";
  count.textContent = question.trim() && verdict;
}

form.q.value ||= new URLSearchParams(location.search).get("q") ?? "";
form.q.addEventListener("input", show);
// The address keeps the question, so that the Back button returns to its answers.
form.q.addEventListener("change", () =>
  history.replaceState(null, "", `?${new URLSearchParams({ q: form.q.value })}`),
);
show();
