// The result's editor: a placeholder goes in at the caret, and a remark leads to its line.
import {selectLine} from "./lines.js";

const form = document.getElementById("editor");
let field = document.getElementById("field-body");

form.addEventListener("focusin", ({target}) => {
  if (target.matches("#field-title, #field-claim, #field-body")) field = target;
});

document.querySelector(".beside").addEventListener("click", ({target}) => {
  if (target.matches("[data-insert]")) {
    field.setRangeText(target.textContent, field.selectionStart, field.selectionEnd, "end");
    field.focus();
    field.dispatchEvent(new Event("input", {bubbles: true}));
  } else if (target.matches("[data-line]")) {
    selectLine(document.getElementById(target.dataset.field), Number(target.dataset.line));
  }
});
