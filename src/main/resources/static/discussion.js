// Comments: quoting a selection, marking the passages that open threads are about, mentions, and waiting for an agent.
import {morph} from "./morph.js";
import {localiseTimes} from "./times.js";

const POLL_MILLISECONDS = 2000;
const LETTER = /[\p{L}\p{N}]/gu;
const page = document.querySelector("main");
let passages = new Map();

// Quoting

function selectedText() {
  const selection = getSelection();
  if (selection.isCollapsed || document.getElementById("comment-box")?.contains(selection.anchorNode)) return "";
  // The range keeps the space after a floated label, which the selection's own text drops.
  return selection.getRangeAt(0).toString().replace(/\s+/g, " ").trim();
}

function takeQuote() {
  const quote = document.getElementById("comment-quote");
  quote.value = selectedText().slice(0, quote.maxLength);
}

// Pressing in the comment box would drop the selection, so it becomes the quote first.
page.addEventListener("pointerdown", ({target}) => {
  if (target.id === "comment-text" && selectedText() && !document.getElementById("comment-quote").value) takeQuote();
});

const offer = Object.assign(document.createElement("button"), {className: "btn solid quote-offer", textContent: "Quote in a comment", hidden: true});
document.body.append(offer);
offer.addEventListener("pointerdown", event => event.preventDefault());
offer.addEventListener("click", () => {
  takeQuote();
  getSelection().removeAllRanges();
  document.getElementById("comment-text").focus();
});
document.addEventListener("selectionchange", () => {
  offer.hidden = !(document.getElementById("comment-box") && page.contains(getSelection().anchorNode) && selectedText());
});

// Marking

/** The page's letters and digits in a row, and where each one is. A passage is found however it is laid out. */
function readLetters() {
  const walker = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
  const places = [];
  let letters = "";
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.parentElement.closest(".discussion, .topbar, textarea, style")) continue;
    for (const {0: letter, index} of node.data.matchAll(LETTER)) {
      const lower = letter.toLowerCase();
      letters += lower;
      while (places.length < letters.length) places.push({node, start: index, end: index + letter.length});
    }
  }
  return {letters, places};
}

function rangeOf(passage, {letters, places}) {
  const wanted = (passage.match(LETTER) ?? []).map(letter => letter.toLowerCase()).join("");
  const found = wanted ? letters.indexOf(wanted) : -1;
  if (found < 0) return null;
  const [first, last] = [places[found], places[found + wanted.length - 1]];
  const range = new Range();
  range.setStart(first.node, first.start);
  range.setEnd(last.node, last.end);
  return range;
}

// A highlight changes no element, so neither a live update nor a selection is disturbed.
function markPassages() {
  const quotes = [...page.querySelectorAll("[data-passage]")];
  const text = quotes.length > 0 && readLetters();
  passages = new Map(quotes.map(quote => [quote, rangeOf(quote.dataset.passage, text)]).filter(([, range]) => range));
  CSS.highlights?.set("quoted", new Highlight(...passages.values()));
}

function isUnder(range, {clientX: x, clientY: y}) {
  return [...range.getClientRects()].some(box => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom);
}

// A quote leads to its passage, and the passage to its thread.
page.addEventListener("click", event => {
  if (!getSelection().isCollapsed || event.target.closest("a, button, summary")) return;
  const passage = passages.get(event.target.closest("[data-passage]"));
  const [quote] = [...passages].find(([, range]) => isUnder(range, event)) ?? [];
  const goal = passage?.startContainer.parentElement ?? quote;
  goal?.closest("details")?.toggleAttribute("open", true);
  goal?.scrollIntoView({block: "center"});
});

// Writing

page.addEventListener("click", ({target}) => {
  if (!target.dataset?.mention) return;
  const box = document.getElementById("comment-text");
  const gap = /\S/.test(box.value.charAt(box.selectionStart - 1)) ? " " : "";
  box.setRangeText(`${gap}@${target.dataset.mention} `, box.selectionStart, box.selectionEnd, "end");
  box.dispatchEvent(new Event("input", {bubbles: true}));
  box.focus();
});

page.addEventListener("keydown", event => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || !event.target.matches(".discussion textarea")) return;
  event.preventDefault();
  event.target.closest(".note").querySelector(".buttons button").click();
});

// Waiting

/** For a page that no event stream keeps up to date, as a guest's. */
async function awaitAnswer() {
  const shown = document.querySelector("#comments[data-awaiting]");
  if (!shown || page.dataset.source) return;
  const reply = await fetch(shown.dataset.page).catch(() => null);
  if (reply?.ok) {
    const newer = new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("comments");
    if (!newer) return;
    localiseTimes(newer);
    morph(shown, newer);
  }
  if (!reply || reply.ok || reply.status >= 500) setTimeout(awaitAnswer, POLL_MILLISECONDS);
}

new MutationObserver(markPassages).observe(page, {childList: true, characterData: true, subtree: true, attributeFilter: ["data-passage"]});
markPassages();
setTimeout(awaitAnswer, POLL_MILLISECONDS);
