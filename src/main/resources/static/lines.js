/** Selects a line of a text field, counting from 1. */
export function selectLine(field, number) {
  const lines = field.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
  // Focusing scrolls to a caret, but not to a range.
  field.setSelectionRange(start, start);
  field.focus();
  field.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
}
