// The chat dock: shows the pages under /chat beside the current one. It stays open, with its draft, from page to page.
import {morph, scrollToEnd} from "./morph.js";
import {isPlainClick} from "./overlays.js";
import {localiseTimes} from "./times.js";

const POLL_MILLISECONDS = 1500;
const [OPEN, DRAFT] = ["chat-open", "chat-draft"];
const dock = document.getElementById("chat-dock");
const view = document.getElementById("chat-view");
const notice = document.getElementById("chat-notice");
const isChatPage = document.querySelector("main #chat") !== null;
let latestRequest = 0;
let sending = false;
let poll = null;

/** The list offers to talk about the record that the page shows. */
function withRecord(href) {
  const record = document.querySelector("main [data-record]")?.dataset.record;
  return href === "/chat" && record ? `/chat?about=${record}` : href;
}

/** Resolves to null if there is no answer to show, or a later request has taken its place. */
async function request(href, options) {
  const number = ++latestRequest;
  const reply = await fetch(href, options).catch(() => null);
  const text = await reply?.text().catch(() => null);
  if (number !== latestRequest) return null;
  const chat = new DOMParser().parseFromString(text ?? "", "text/html").getElementById("chat");
  notice.textContent = chat ? "" : "Sagan did not answer. Your text is kept. If this lasts, load the page again.";
  if (!chat) return null;
  localiseTimes(chat);
  // The page behind may have a refusal of its own.
  chat.querySelector("#refusal")?.setAttribute("id", "chat-refusal");
  return {chat, accepted: reply.ok};
}

function show(chat) {
  view.replaceChildren(chat);
  sessionStorage.setItem(OPEN, chat.dataset.href);
  const box = document.getElementById("chat-text");
  if (box) box.value = sessionStorage.getItem(DRAFT) ?? "";
  if (chat.querySelector("#exchanges")) scrollToEnd(dock);
  pollSoon();
}

function pollSoon() {
  clearTimeout(poll);
  if (!dock.hidden && view.querySelector("[data-awaiting]")) poll = setTimeout(refresh, POLL_MILLISECONDS);
}

async function refresh() {
  const shown = view.firstElementChild;
  const newer = sending ? null : await request(shown.dataset.href);
  if (newer && shown.isConnected) morph(shown, newer.chat);
  pollSoon();
}

async function open(href, {focus}) {
  clearTimeout(poll);
  dock.hidden = false;
  const loaded = await request(withRecord(href));
  if (loaded && !dock.hidden) show(loaded.chat);
  if (focus) document.getElementById("chat-text")?.focus();
}

function close() {
  dock.hidden = true;
  sessionStorage.removeItem(OPEN);
  document.querySelector(".chat-opener").focus();
}

document.addEventListener("click", event => {
  const href = event.target.closest("a")?.getAttribute("href");
  if (isChatPage || !isPlainClick(event) || !/^\/chat($|[/?])/.test(href)) return;
  event.preventDefault();
  document.querySelector("dialog:modal")?.close();
  open(href, {focus: true});
});

dock.addEventListener("submit", async event => {
  event.preventDefault();
  if (sending) return;
  sending = true;
  const form = event.target;
  const sent = await request(form.getAttribute("action"), {method: "POST", body: new URLSearchParams(new FormData(form, event.submitter))});
  sending = false;
  if (!sent) return;
  if (sent.accepted && form.id === "chat-form") sessionStorage.removeItem(DRAFT);
  show(sent.chat);
  document.getElementById("chat-text")?.focus();
});

dock.addEventListener("input", ({target}) => target.id === "chat-text" && sessionStorage.setItem(DRAFT, target.value));
dock.addEventListener("keydown", ({key}) => key === "Escape" && close());
document.getElementById("chat-close").addEventListener("click", close);

// The first button only asks, so no key starts a change.
document.addEventListener("keydown", event => {
  if (event.target.id !== "chat-text" || event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.target.form.querySelector("button").click();
});

// On a phone it covers the page, so it does not follow a link that leads out of it.
const wasOpen = sessionStorage.getItem(OPEN);
if (wasOpen && !isChatPage && matchMedia("(min-width: 801px)").matches) open(wasOpen, {focus: false});
