// Buttons that copy a link or token. Over plain HTTP there is no clipboard, so the text is left selected.
document.addEventListener("click", async ({target}) => {
  const source = target.dataset?.copies && document.getElementById(target.dataset.copies);
  if (!source) return;
  getSelection().selectAllChildren(source);
  try {
    await navigator.clipboard.writeText(source.textContent);
    getSelection().removeAllRanges();
    target.textContent = "Copied";
  } catch {
    target.textContent = "Selected";
  }
});
