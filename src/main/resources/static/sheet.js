// Settles something without leaving the page: shows the deciding parts of another page in a dialog, and sends their forms.
//   data-sheet     a link whose page opens in the sheet
//   data-in-place  its forms are sent without loading a page
import {isPlainClick, openOverlay} from "./overlays.js";
import {refresh} from "./sagan.js";
import {localiseTimes} from "./times.js";

const PARTS = `.decision, .panel.turn, .citing, form.page, .article, .verdict, #story:has(> #turn) > :not(header, .discussion),
    #story:has(> #promote) > :is(#report, #changes, #send-back), .page:has(> .panel.turn) > section`;
const LAST_PARTS = ".verdict, #promote";
const TOAST_MILLISECONDS = 8000;
const sheet = document.getElementById("sheet");
const body = document.getElementById("sheet-body");
// What was typed outlives closing the sheet, and opening another.
const unsent = new Map();
let shown = null;
let openerId = "";
let sending = false;
let toastTimer = null;

async function openSheet(url) {
  setAside();
  if (unsent.has(url)) return present(unsent.get(url));
  const answer = await load(url);
  if (answer) show(answer);
}

function setAside() {
  if (body.querySelector("[data-typed]")) unsent.set(shown.url, shown);
}

/** A move is made at once, or leads to a question, a refusal or a decision. */
export async function sendMove(url, fields) {
  const answer = await load(url, {method: "POST", body: new URLSearchParams(fields)});
  if (answer?.path === "/pipeline") sheet.close();
  else if (answer) show(answer);
  refresh();
}

async function load(url, request) {
  try {
    const reply = await fetch(url, {headers: {Accept: "text/html"}, ...request});
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const path = new URL(reply.url).pathname;
    if (path !== "/login") return {page, path, url: reply.url, ok: reply.ok};
    complain("Your session has ended. Sign in again in another tab, then repeat this.");
  } catch {
    complain("The server does not answer. Look at where things stand before you repeat this.");
  }
  return null;
}

function show({page, url, ok}) {
  const found = [...page.querySelector("main")?.querySelectorAll(PARTS) ?? []];
  const parts = found.filter(part => !found.some(other => other !== part && other.contains(part)));
  if (parts.length === 0) return ok ? location.assign(url) : complain(refusalOf(page));
  const heading = page.querySelector("main h1");
  // The buttons of a result come first on its page, and last here: after what they decide on.
  parts.sort((one, other) => one.matches(LAST_PARTS) - other.matches(LAST_PARTS));
  if (!heading.closest(".article")) heading.remove();
  present({url, parts, title: heading.textContent, about: page.querySelector("[data-about]")?.dataset.about ?? url});
}

function present(decision) {
  setAside();
  shown = decision;
  unsent.delete(shown.url);
  document.getElementById("sheet-title").textContent = shown.title;
  document.getElementById("sheet-link").href = shown.about;
  body.replaceChildren(...shown.parts);
  body.querySelectorAll("form:not([action])").forEach(form => form.setAttribute("action", shown.url));
  localiseTimes(body);
  htmx.process(body);
  if (!sheet.open) openerId = document.activeElement.id;
  openOverlay("sheet");
  sheet.scrollTop = 0;
  // Never a button that decides: the key or tap that opened the sheet may come twice.
  (body.querySelector(".choices > button") ?? body).focus({preventScroll: true});
}

function refusalOf(page) {
  return page.querySelector("#refusal, .bare > p")?.textContent.trim() ?? "That did not work. Open its page to see why.";
}

function complain(message) {
  const notice = document.getElementById(sheet.open ? "sheet-refusal" : "toast");
  notice.textContent = message;
  clearTimeout(toastTimer);
  if (!sheet.open) toastTimer = setTimeout(() => { notice.textContent = ""; }, TOAST_MILLISECONDS);
}

async function send(form, button) {
  const url = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const fields = new FormData(form, button);
  if (form.id === "move-card") return sendMove(url, fields);
  const answer = await load(url, {method: "POST", body: new URLSearchParams(fields)});
  if (!answer) return;
  // After a refusal the form stays as it is, with its text and with the seal that the owner has read.
  if (!answer.ok) return complain(refusalOf(answer.page));
  form.removeAttribute("data-typed");
  const stillToDecide = sheet.contains(form) && body.querySelector(".verdict") && answer.page.querySelector(".verdict");
  if (stillToDecide) show(answer);
  else if (sheet.contains(form)) sheet.close();
  refresh();
}

document.addEventListener("click", event => {
  const link = event.target.closest("a[data-sheet], #sheet .actions a, #sheet form.page a.quiet");
  if (!link || !isPlainClick(event)) return;
  event.preventDefault();
  if (link.matches(".quiet")) sheet.close();
  else openSheet(link.href);
});

document.addEventListener("submit", async event => {
  const form = event.target;
  if (!form.closest("#sheet, [data-in-place]") || form.getAttribute("method") !== "post" || form.enctype.includes("multipart")) return;
  event.preventDefault();
  if (sending) return;
  sending = true;
  document.getElementById("sheet-refusal").textContent = "";
  await send(form, event.submitter).finally(() => { sending = false; });
});

sheet.addEventListener("close", () => {
  // The browser returns the focus by itself, unless an update has replaced that element.
  if (!sheet.open) document.getElementById(openerId)?.focus({preventScroll: true});
  document.getElementById("sheet-refusal").textContent = "";
  if (!sheet.open && !body.querySelector("[data-typed]")) body.replaceChildren();
});
