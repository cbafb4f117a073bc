// What the widget has to do about the notebook around it: Jupyter, VS Code or marimo.

// The widget leaves these keys to the notebook, so that Shift-Enter and Ctrl-S still work.
const isForNotebook = ({ key, ctrlKey, metaKey, altKey, shiftKey }) =>
  ctrlKey || metaKey || altKey || key === "Escape" || (shiftKey && key === "Enter");

// Keeps all other keys from the notebook, where a stray letter would add, cut or delete a cell.
// The listener on the window lasts until `signal` aborts.
function keepKeysWithin(root, signal) {
  root.addEventListener("keydown", (event) => isForNotebook(event) || event.stopPropagation());
  // Notebook 7 takes a key before it reaches the widget, unless the focused element has this
  // attribute. So the attribute is set or removed just before Notebook 7 looks at each key.
  const claim = (event) =>
    root.contains(event.target) &&
    event.target.toggleAttribute("data-lm-suppress-shortcuts", !isForNotebook(event));
  window.addEventListener("keydown", claim, { capture: true, signal });
}

// marimo cuts a cell's output off at 610 pixels, which is less than an intermediate board needs.
// It puts the widget in a shadow root, so no style sheet of ours can lift that limit.
function liftHeightLimit(root, signal) {
  const area = root.getRootNode().host?.closest(".output-area");
  area?.style.setProperty("max-height", "none");
  signal.addEventListener("abort", () => area?.style.removeProperty("max-height"));
}

// The kernel updates the snapshot under the widget by its display id, but Jupyter forgets those ids
// when the page is reloaded. So the page also copies each snapshot into the notebook's document.
function keepSnapshotCurrent(model) {
  const classes = `"ms-snapshot ${model.get("_snapshot_id")}"`;
  const copy = () => {
    const data = model.get("_snapshot");
    if (!data["text/html"]) return;
    // VS Code's manager for ipywidgets 7 has an empty list of cells, of a kind that `for` refuses.
    const cells = model.widget_manager?.context?.model?.cells;
    for (let cell = 0; cell < (cells?.length ?? 0); cell++) {
      const { outputs } = cells.get(cell);
      for (let index = 0; index < (outputs?.length ?? 0); index++) {
        const html = String(outputs.get(index).data["text/html"]);
        if (html.includes(classes) && html !== data["text/html"])
          outputs.set(index, { output_type: "display_data", data, metadata: {} });
      }
    }
  };
  model.on("change:_snapshot", copy);
  copy();
}
