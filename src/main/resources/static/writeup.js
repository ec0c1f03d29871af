// Finishes the write-ups on a page, whenever one appears: typesets their math, and applies the styles that the server has scoped.
const KATEX = "/webjars/katex/0.18.11/dist/katex";
let katex = null;
let appliedStyles = "";

function loadKatex() {
  document.head.append(Object.assign(document.createElement("link"), {rel: "stylesheet", href: `${KATEX}.min.css`}));
  return import(`${KATEX}.mjs`).then(module => module.default);
}

async function typeset() {
  const waiting = () => [...document.querySelectorAll("[data-tex]")].filter(formula => !formula.firstElementChild && !formula.title);
  if (waiting().length === 0) return;
  // An exported file brings KaTeX with it.
  const {renderToString} = window.katex ?? await (katex ??= loadKatex());
  for (const formula of waiting()) {
    try {
      const html = renderToString(formula.dataset.tex, {displayMode: formula.matches(".display"), maxSize: 20, strict: false});
      // The pages' policy forbids the style attribute, which even KaTeX's own render sets on an arrow.
      formula.innerHTML = html.replaceAll(' style="', ' data-style="');
      formula.querySelectorAll("[data-style]").forEach(part => { part.style.cssText = part.dataset.style; });
    } catch (error) {
      formula.title = error.message;
      formula.textContent = formula.dataset.tex;
    }
  }
}

// The pages' policy forbids style elements, but not a sheet that the page's own script builds.
function applyStyles() {
  const styles = [...document.querySelectorAll(".sheet[data-css]")].map(sheet => sheet.dataset.css).join("");
  if (styles === appliedStyles) return;
  appliedStyles = styles;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  document.adoptedStyleSheets = [sheet];
}

function finish() {
  applyStyles();
  typeset();
}

new MutationObserver(finish).observe(document.body, {childList: true, subtree: true, attributeFilter: ["data-css", "data-tex"]});
finish();
