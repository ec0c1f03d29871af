// Keeps a page live. Every page and form also works without this script.
import {selectLine} from "./lines.js";
import {isAtEnd, morph, scrollToEnd} from "./morph.js";
import {localiseTimes} from "./times.js";

const RETRY_MILLISECONDS = 2000;
const HIDDEN_MILLISECONDS = 30_000;
const DOUBLE_CLICK_MILLISECONDS = 3000;
const page = document.querySelector("main");
let shownSeal = page.dataset.seal;
let heldBack = false;
let stream = null;
let reconnection = null;
let lastSubmission = -Infinity;

// The event stream

function connect() {
  clearTimeout(reconnection);
  stream?.close();
  stream = new EventSource(page.dataset.stream);
  stream.addEventListener("inbox", event => showCount(Number(event.data)));
  if (document.hidden) return hangUpAfterCount();
  // Each new stream starts with "changed".
  stream.addEventListener("changed", refresh);
  stream.addEventListener("error", () => {
    // CLOSED means an answer that was no stream. If the session has ended, reading the page again leads to signing in.
    if (stream.readyState === EventSource.CLOSED) refresh();
    reconnectSoon();
  });
}

/** Browsers allow six connections to a server, so a hidden tab only looks in now and then, for the count in its title. */
function hangUpAfterCount() {
  for (const type of ["inbox", "error"]) stream.addEventListener(type, ({target}) => target.close());
  reconnection = setTimeout(connect, HIDDEN_MILLISECONDS);
}

function reconnectSoon() {
  stream?.close();
  clearTimeout(reconnection);
  reconnection = setTimeout(() => {
    connect();
    stream?.addEventListener("error", () => showOffline(true));
  }, RETRY_MILLISECONDS);
}

function showOffline(offline) {
  document.getElementById("offline").hidden = !offline;
}

function showCount(count) {
  showOffline(false);
  const badge = document.getElementById("inbox-count");
  badge.hidden = count === 0;
  badge.firstElementChild.textContent = count;
  document.title = (count === 0 ? "" : `(${count}) `) + document.title.replace(/^\(\d+\) /, "");
}

// Updates

export function refresh() {
  if (!page.dataset.source) return;
  htmx.ajax("GET", page.dataset.source, {source: page, target: page, select: "main", swap: "morph"}).catch(reconnectSoon);
}

htmx.defineExtension("morph", {
  isInlineSwap: style => style === "morph",
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    apply(fragment.querySelector("main"));
    return [];
  },
});

function apply(newer) {
  if (page.hasAttribute("data-busy")) {
    heldBack = true;
    return;
  }
  if (shownSeal && newer.dataset.seal && newer.dataset.seal !== shownSeal) {
    freezeOnOldPlan();
    return;
  }
  shownSeal ??= newer.dataset.seal;
  localiseTimes(newer);
  heldBack = morph(page, newer);
  htmx.process(page);
  startWidgets();
  if (!stream?.url.endsWith(page.dataset.stream)) connect();
  if (page.querySelector("[data-more]")) setTimeout(refresh);
}

function startWidgets() {
  if (page.querySelector("#filters")) import("./board.js").then(({enableDragging}) => enableDragging());
  if (page.querySelector("[data-curves]")) import("./charts.js").then(({showCharts}) => showCharts(page));
}

/** The owner must never approve a seal other than the one that they have been reading. */
function freezeOnOldPlan() {
  delete page.dataset.source;
  page.querySelectorAll("[data-plan-changed]").forEach(notice => { notice.hidden = false; });
  page.querySelectorAll("#decision button").forEach(button => { button.disabled = true; });
}

function catchUp() {
  if (!heldBack) return;
  heldBack = false;
  refresh();
}

new MutationObserver(catchUp).observe(page, {attributeFilter: ["data-busy"]});
document.addEventListener("selectionchange", () => getSelection().isCollapsed && catchUp());
document.addEventListener("scroll", ({target}) => target.matches?.("[data-follow]") && isAtEnd(target) && catchUp(), true);

// Forms

document.addEventListener("input", ({target}) => {
  target.form?.toggleAttribute("data-typed", true);
  if (target.closest("[data-autosave]")) document.getElementById("saving").textContent = "Saving…";
});

document.addEventListener("htmx:afterRequest", ({target, detail}) => {
  if (!target.matches("[data-autosave]")) return;
  document.getElementById("saving").textContent = detail.successful ? "Saved." : "Not saved. Keep this page open, or copy your answers.";
  target.closest("form").toggleAttribute("data-typed", !detail.successful);
});

// Enter on a ticked follow-up would press the form's first button, which ends the review.
document.addEventListener("keydown", event => {
  if (event.key === "Enter" && event.target.name === "picked") event.preventDefault();
});

// A second click would file an idea twice, or be refused because the first had worked.
page.addEventListener("submit", event => {
  if (event.target.closest("[data-in-place]")) return;
  if (event.timeStamp - lastSubmission < DOUBLE_CLICK_MILLISECONDS) event.preventDefault();
  else lastSubmission = event.timeStamp;
});

/** Turns "Line 12" in a plan's errors into a button that selects that line in the editor. */
function linkErrorsToLines(editor) {
  for (const error of page.querySelectorAll("#refusal li")) {
    const [label, number] = error.firstChild?.textContent.match(/^\s*Line (\d+)/) ?? [];
    if (!label) continue;
    const button = Object.assign(document.createElement("button"), {type: "button", textContent: label.trim()});
    button.addEventListener("click", () => selectLine(editor, Number(number)));
    error.firstChild.replaceWith(button, error.firstChild.textContent.slice(label.length));
  }
}

/** MLflow's client prints addresses of MLflow's own pages. */
function followMlflowLink() {
  const [link, run] = location.hash.match(/^#\/experiments\/\d+(?:\/runs\/(\w+))?/) ?? [];
  if (link) location.replace(run ? `/metrics/runs/${run}` : "/metrics");
}

// Start

const planEditor = document.getElementById("field-plan");
if (planEditor) linkErrorsToLines(planEditor);
page.querySelectorAll("[data-follow]").forEach(scrollToEnd);
followMlflowLink();
addEventListener("hashchange", followMlflowLink);
startWidgets();
localiseTimes(page);
setInterval(() => localiseTimes(page), 5000);
document.addEventListener("visibilitychange", connect);
addEventListener("pagehide", () => stream?.close());
addEventListener("pageshow", ({persisted}) => persisted && connect());
connect();
