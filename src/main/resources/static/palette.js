// The box for search and commands.
const dialog = document.getElementById("palette");
const query = document.getElementById("palette-query");
const list = document.getElementById("palette-choices");
const notice = document.getElementById("palette-notice");
let request = null;
let answered = Promise.resolve();

async function search() {
  request?.abort();
  request = new AbortController();
  const text = query.value.trim();
  try {
    const reply = await fetch(`/search/choices?q=${encodeURIComponent(text)}`, {signal: request.signal, redirect: "manual"});
    if (!reply.ok) return show([], "Search is not available. Load the page again.");
    const found = new DOMParser().parseFromString(await reply.text(), "text/html");
    const choices = [...found.querySelectorAll("a"), ...actionsMatching(text)];
    show(choices, found.querySelector("[data-notice]")?.textContent ?? (choices.length ? "" : "Nothing has all of these words."));
  } catch (error) {
    if (error.name !== "AbortError") show([], "The server does not answer.");
  }
}

function actionsMatching(text) {
  const actions = document.getElementById("palette-actions").content.cloneNode(true).children;
  return [...actions].filter(action => action.textContent.toLowerCase().includes(text.toLowerCase()));
}

function show(choices, message) {
  choices.forEach((choice, index) => Object.assign(choice, {id: `choice-${index}`, role: "option", tabIndex: -1}));
  list.replaceChildren(...choices);
  notice.textContent = message;
  select(choices[0]);
}

function selected() {
  return list.querySelector("[aria-selected=true]");
}

function select(choice) {
  for (const other of list.children) other.ariaSelected = other === choice;
  query.setAttribute("aria-activedescendant", choice?.id ?? "");
  choice?.scrollIntoView({block: "nearest"});
}

dialog.addEventListener("opened", () => {
  query.value = "";
  // On a phone the list is also the menu, which a keyboard would cover.
  if (matchMedia("(pointer: coarse)").matches) query.blur();
  answered = search();
});

query.addEventListener("input", () => { answered = search(); });

query.addEventListener("keydown", event => {
  if (event.isComposing) return;
  if (event.key === "ArrowDown") select(selected()?.nextElementSibling ?? list.firstElementChild);
  else if (event.key === "ArrowUp") select(selected()?.previousElementSibling ?? list.lastElementChild);
  // A fast typist presses Enter before the list has caught up.
  else if (event.key === "Enter") answered.then(() => selected()?.click());
  else return;
  event.preventDefault();
});

list.addEventListener("click", () => dialog.close());
