// Makes a live page match a newer copy of itself, changing as little as it can, and nothing that the reader is using.
// Templates steer it with attributes:
//   id              pairs an element with its newer self
//   data-keep       never changed or removed
//   data-typed      holds unsent text, so is not removed
//   data-append     the newer copy has only the children to add
//   data-follow     a log: it stays at its end while the reader is there
//   data-tex        a typeset formula, left alone while its TeX is the same
//   data-busy       on the page, set by a script: no update is made until it is gone
//   data-holds-log  left alone while the reader is further up its log

let heldBack = false;

/** Returns whether some change was held back for the reader's sake, and so needs another update later. */
export function morph(page, newer) {
  heldBack = false;
  const focused = document.activeElement;
  const scrolledUp = [...page.querySelectorAll("[data-follow]")].filter(log => !isAtEnd(log));
  const restorePlace = keepPlace(page);
  update(page, newer);
  restorePlace();
  page.querySelectorAll("[data-follow]").forEach(log => scrolledUp.includes(log) || scrollToEnd(log));
  // A card that has changed its column is a new element.
  if (focused !== document.activeElement) (focused.isConnected ? focused : document.getElementById(focused.id))?.focus({preventScroll: true});
  return heldBack;
}

/** Rows that come or go above the window must not move what is in it. Not every browser sees to that itself. */
function keepPlace(page) {
  const top = row => row.getBoundingClientRect().top;
  const rows = scrollY > 0 ? [...page.querySelectorAll(".queue > li, .card")] : [];
  const inView = rows.map(row => ({row, was: top(row)})).filter(({was}) => was >= 0 && was < innerHeight);
  return () => {
    // The median, since a row may itself have changed its rank.
    const shifts = inView.filter(({row}) => row.isConnected).map(({row, was}) => top(row) - was).sort((one, other) => one - other);
    const shift = shifts[shifts.length >> 1];
    if (shift) scrollBy(0, shift);
  };
}

export function isAtEnd(element) {
  return element.scrollHeight - element.scrollTop - element.clientHeight < 8;
}

export function scrollToEnd(element) {
  element.scrollTop = element.scrollHeight;
}

export function isSelected(node) {
  const selection = getSelection();
  return !selection.isCollapsed && selection.containsNode(node, true);
}

function update(node, newer) {
  if (node.isEqualNode(newer) || (node.dataset?.tex && node.dataset.tex === newer.dataset.tex)) return;
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (isSelected(node)) heldBack = true;
    else node.nodeValue = newer.nodeValue;
  } else if (node.matches("[data-append]")) {
    append(node, newer);
  } else if (node.matches("[data-holds-log]") && !isAtEnd(node.querySelector("[data-follow]"))) {
    heldBack = true;
  } else if (!node.matches("[data-keep], textarea, select, input:not([type=hidden])")) {
    updateAttributes(node, newer);
    updateChildren(node, newer);
  }
}

function append(list, newer) {
  const view = document.documentElement;
  const following = view.scrollTop > 0 && isAtEnd(view);
  list.append(...[...newer.children].filter(entry => !document.getElementById(entry.id)));
  if (following) scrollToEnd(view);
}

function updateAttributes(element, newer) {
  for (const name of new Set([...element.getAttributeNames(), ...newer.getAttributeNames()])) {
    const value = newer.getAttribute(name);
    if (name === "open" || name === "data-typed" || value === element.getAttribute(name)) continue;
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

function updateChildren(parent, newer) {
  const unpaired = new Map([...parent.childNodes].map(child => [keyOf(child), []]));
  parent.childNodes.forEach(child => unpaired.get(keyOf(child)).push(child));
  const wanted = [...newer.childNodes].map(child => {
    const old = unpaired.get(keyOf(child))?.shift();
    if (old) update(old, child);
    return old ?? child;
  });
  [...unpaired.values()].flat().forEach(discard);

  // Moving an element loses its focus and scroll position, so one that already lies further on stays where it is.
  let previous = null;
  for (const child of wanted) {
    const inPlace = child.parentNode === parent
        && (!previous || previous.compareDocumentPosition(child) & Node.DOCUMENT_POSITION_FOLLOWING);
    if (!inPlace) parent.insertBefore(child, previous ? previous.nextSibling : parent.firstChild);
    previous = child;
  }
}

function discard(node) {
  if (node.matches?.("[data-keep], [data-typed]")) return;
  node.remove();
}

function keyOf(node) {
  return `${node.nodeName}#${node.getAttribute?.("id") ?? ""}`;
}
