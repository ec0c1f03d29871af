// Choosing a filter searches again. A date waits for Enter, as each digit of its year is a change.
const form = document.getElementById("search");
form.addEventListener("change", ({target}) => target.matches("select") && form.requestSubmit());
