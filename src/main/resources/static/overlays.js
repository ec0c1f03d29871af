// Opens and closes the dialogs.
//   data-opens   the id of the dialog that pressing it opens
//   data-closes  pressing it closes its dialog

export function openOverlay(id) {
  const dialog = document.getElementById(id);
  if (dialog.open) return;
  dialog.showModal();
  dialog.dispatchEvent(new Event("opened"));
}

/** Whether the click is no request for a new tab or window. */
export function isPlainClick(event) {
  return !event.ctrlKey && !event.metaKey && !event.shiftKey;
}

document.addEventListener("click", event => {
  const opener = event.target.closest("[data-opens]");
  if (opener && isPlainClick(event)) {
    event.preventDefault();
    openOverlay(opener.dataset.opens);
  }
  event.target.closest("[data-closes]")?.closest("dialog").close();
});

// A press on the backdrop has the dialog itself as its target.
document.addEventListener("mousedown", ({target}) => {
  if (target.matches("dialog.overlay") && !target.querySelector("[data-typed]")) target.close();
});
