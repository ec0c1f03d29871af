// Dragging and ordering the board's cards. The server decides every move; a card that it does not move goes back.
import Sortable from "/webjars/sortablejs/1.15.6/modular/sortable.esm.js";
import {sendMove} from "./sheet.js";
import {isShortcut} from "./shortcuts.js";

const page = document.querySelector("main");
let moves = Promise.resolve();
let unsettled = 0;

/** While a card is in the hand, or its move on the way, a live update would snatch it back. */
function holdUpdates(change) {
  unsettled += change;
  page.toggleAttribute("data-busy", unsettled > 0);
}

function move(card, from) {
  const fields = {
    _csrf: document.getElementById("board").dataset.csrf,
    from: from.dataset.stage,
    to: card.parentElement.dataset.stage,
    below: card.previousElementSibling?.dataset.record ?? "",
  };
  holdUpdates(1);
  moves = moves.then(() => sendMove(card.querySelector(".move").href, fields)).finally(() => holdUpdates(-1));
}

function showDestinations(card) {
  const open = [card?.parentElement.dataset.stage, ...card?.dataset.destinations.split(" ") ?? []];
  for (const list of page.querySelectorAll("[data-stage]")) list.parentElement.classList.toggle("barred", !!card && !open.includes(list.dataset.stage));
}

export function enableDragging() {
  for (const list of page.querySelectorAll("[data-stage]")) {
    if (Sortable.get(list)) continue;
    Sortable.create(list, {
      group: "cards",
      sort: list.dataset.ordered === "true",
      forceFallback: true,
      fallbackOnBody: true,
      fallbackTolerance: 4,
      delay: 300,
      delayOnTouchOnly: true,
      animation: matchMedia("(prefers-reduced-motion)").matches ? 0 : 120,
      onChoose: () => holdUpdates(1),
      onUnchoose: () => holdUpdates(-1),
      onStart: ({item}) => showDestinations(item),
      onEnd({item, from, to, oldIndex, newIndex}) {
        showDestinations(null);
        if (from !== to || oldIndex !== newIndex) move(item, from);
      },
    });
  }
}

function neighbourColumn(card, step) {
  const lists = [...page.querySelectorAll("[data-stage]:has(.card)")];
  const list = lists[lists.indexOf(card.parentElement) + step];
  return list?.children[Math.min([...card.parentElement.children].indexOf(card), list.children.length - 1)];
}

document.addEventListener("keydown", event => {
  const card = event.target.closest(".card");
  if (!card || !isShortcut(event)) return;
  const above = card.previousElementSibling;
  const below = card.nextElementSibling;
  const neighbours = {ArrowUp: above, ArrowDown: below, ArrowLeft: neighbourColumn(card, -1), ArrowRight: neighbourColumn(card, 1)};
  if (event.key === "m") {
    card.querySelector(".move").click();
  } else if (!(event.key in neighbours)) {
    return;
  } else if (!event.shiftKey) {
    neighbours[event.key]?.querySelector("h3 a").focus();
  } else if (card.parentElement.dataset.ordered === "true" && neighbours[event.key]?.parentElement === card.parentElement) {
    // The neighbour moves, so that the card keeps the focus.
    if (event.key === "ArrowUp") card.after(above);
    else card.before(below);
    move(card, card.parentElement);
  }
  event.preventDefault();
});

page.addEventListener("change", ({target}) => target.form?.id === "filters" && target.form.submit());
