// Tells a lesson that the pupil has edited from one that the teacher has changed.
//
// A pupil's copy records, in its metadata, the digest of the published lesson that it began as.

const BEGAN_AS = "minesweeper_lesson";
// Release 0.3.0 recorded nothing, so these are the digests of its lessons.
const RELEASE_0_3_0 = {
  "1_layers_and_flood_fill.ipynb": "0f99e5adf48d8cb3",
  "2_from_deduction_to_probability.ipynb": "7c8c663c07ddc0bf",
  "3_writing_an_agent.ipynb": "7d5a19fe5e390c76",
  "4_from_constraints_to_sat.ipynb": "c29f0d45119becbd",
};

// Outputs and empty cells do not count, since merely running a lesson adds those.
function textOf({ cells }) {
  const sources = cells.map(({ source }) => [source].flat().join(""));
  return sources.filter(Boolean).join("\0");
}

async function digestOf(notebook) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(textOf(notebook)));
  const bytes = [...new Uint8Array(digest, 0, 8)];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// The teacher's version of a file, or nothing if the file is the pupil's own.
export async function fetchPublished(path) {
  const fresh = (address) => fetch(new URL(address, import.meta.url), { cache: "no-cache" });
  const { content } = await (await fresh("../lite/api/contents/all.json")).json();
  if (!content.some((file) => file.path === path && file.type === "notebook")) return undefined;
  const notebook = await (await fresh(`../lite/files/${encodeURIComponent(path)}`)).json();
  notebook.metadata[BEGAN_AS] = await digestOf(notebook);
  return notebook;
}

// Brings an unedited copy up to date, and says whether an edited one is behind the teacher's.
export async function catchUp({ model, path }, published) {
  const newest = published.metadata[BEGAN_AS];
  const beganAs = model.getMetadata(BEGAN_AS) ?? RELEASE_0_3_0[path];
  const copy = model.toJSON();
  const digest = await digestOf(copy);
  if (digest === newest) model.setMetadata(BEGAN_AS, newest);
  else if (digest === beganAs && textOf(model.toJSON()) === textOf(copy)) model.fromJSON(published);
  else return beganAs !== newest;
  return false;
}
