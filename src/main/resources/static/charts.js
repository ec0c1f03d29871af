// Draws each figure[data-curves], and fetches its points again when its data-version changes. A zoom outlives the update.
import uPlot from "/webjars/uplot/1.6.30/dist/uPlot.esm.js";

const HEIGHT = 200;
const LINES = 8;
const DASHES = [[], [6, 3], [2, 2]];
// On a denser line a dash would pass for a gap, or hide a spike.
const MOST_DASHED_POINTS = 200;
const POINTS_A_PIXEL = 3;
const RETRY_MILLISECONDS = 3000;
const charts = new Map();

export function showCharts(page) {
  for (const [figure, chart] of charts) {
    if (figure.isConnected) continue;
    chart.close();
    charts.delete(figure);
  }
  for (const figure of page.querySelectorAll("[data-curves]")) {
    if (!charts.has(figure)) charts.set(figure, new Chart(figure));
    charts.get(figure).update();
  }
}

document.addEventListener("themechange", () => charts.forEach(chart => chart.draw()));

class Chart {
  curves = [];
  zoom = null;
  logarithmic = false;

  constructor(figure) {
    this.figure = figure;
    this.canvas = element("div", {className: "plot", role: "img"});
    this.readout = element("div", {className: "readout", hidden: true});
    this.note = element("small");
    this.reset = element("button", {type: "button", className: "btn", textContent: "Reset zoom", hidden: true, onclick: () => this.zoomTo(null)});
    const log = element("button", {type: "button", className: "btn quiet", textContent: "Log scale", ariaPressed: "false"});
    log.onclick = () => {
      this.logarithmic = !this.logarithmic;
      log.ariaPressed = String(this.logarithmic);
      this.draw();
    };
    this.canvas.append(this.readout);
    figure.querySelector("[data-keep]").replaceChildren(element("div", {className: "tools"}, this.reset, log), this.canvas, this.note);
    this.sizes = new ResizeObserver(() => this.plot?.setSize(this.size()));
    this.sizes.observe(this.canvas);
  }

  close() {
    this.sizes.disconnect();
    this.plot?.destroy();
  }

  size() {
    return {width: this.canvas.clientWidth, height: HEIGHT};
  }

  zoomTo(steps) {
    this.zoom = steps;
    this.reset.hidden = !steps;
    this.draw();
    this.update();
  }

  /** One request at a time. What changed meanwhile is fetched after it. */
  async update() {
    const {curves, version} = this.figure.dataset;
    const url = curves + (this.zoom ? `&from=${this.zoom[0]}&to=${this.zoom[1]}` : "");
    if (this.fetching || this.fetched === version + url || !this.figure.isConnected) return;
    this.fetching = true;
    const reply = await fetch(`${url}&points=${Math.max(this.size().width, 300) * POINTS_A_PIXEL}`)
        .then(response => response.ok ? response.json() : null).catch(() => null);
    this.fetching = false;
    if (!reply) {
      this.note.textContent = "The points could not be fetched. Trying again…";
      setTimeout(() => this.update(), RETRY_MILLISECONDS);
      return;
    }
    this.fetched = version + url;
    this.curves = reply.curves;
    this.draw();
    this.update();
  }

  draw() {
    const runs = this.figure.dataset.runs.split(",");
    this.lines = this.curves.map(curve => runs.indexOf(curve.runId) % LINES);
    const isDrawn = value => typeof value === "number" && (value > 0 || !this.logarithmic);
    const data = align(this.curves, isDrawn);
    this.dashed = this.curves.map(curve => curve.steps.length <= MOST_DASHED_POINTS);
    const look = `${this.lines} ${this.dashed} ${this.logarithmic}`;
    if (look === this.look) {
      this.plot.setData(data);
    } else {
      this.look = look;
      this.plot?.destroy();
      this.plot = new uPlot(this.options(), data, this.canvas);
      this.plot.over.addEventListener("dblclick", () => this.zoomTo(null));
    }
    this.describe(data[0], this.curves.some(curve => !curve.values.every(isDrawn)));
  }

  describe(steps, hasGaps) {
    const total = this.curves.reduce((sum, curve) => sum + curve.total, 0);
    const [from, to] = this.zoom ?? [steps[0], steps.at(-1)];
    const unit = this.curves.some(curve => curve.numbered) ? "No steps, so in the order logged:" : "Steps";
    const gaps = this.logarithmic ? "NaN, infinite or not above 0" : "NaN or infinite";
    this.note.textContent = [
      total === 0 ? "No points here." : `${unit} ${from.toLocaleString()} to ${to.toLocaleString()}.`,
      this.curves.some(curve => curve.thinned) && `${total.toLocaleString()} points, thinned with their spikes kept.`,
      hasGaps && `A gap is ${gaps}.`,
    ].filter(Boolean).join(" ");
    this.canvas.ariaLabel = `Chart of ${this.figure.querySelector("figcaption").textContent}`;
  }

  options() {
    const axis = {stroke: colour("--ink-3"), font: `11px ${getComputedStyle(document.body).fontFamily}`, ticks: {show: false}, grid: {stroke: colour("--line"), width: 1}};
    return {
      ...this.size(),
      padding: [8, 20, 0, 0],
      legend: {show: false},
      cursor: {y: false, points: {show: false}, drag: {setScale: false, dist: 4}},
      scales: {
        x: {time: false, range: (plot, min, max) => this.zoom ?? (min === max ? [min - 1, max + 1] : [min, max])},
        y: {distr: this.logarithmic ? 3 : 1},
      },
      axes: [
        {...axis, size: 24, grid: {show: false}, incrs: WHOLE_STEPS, values: (plot, ticks) => ticks.map(shorten)},
        {...axis, size: 56, values: (plot, ticks) => ticks.map(shorten)},
      ],
      series: [{}, ...this.lines.map((line, index) => ({
        stroke: colour(`--run-${line}`),
        dash: DASHES[this.dashed[index] ? line % DASHES.length : 0].map(length => length * devicePixelRatio),
        width: 1.5,
        points: {show: false, size: 4, fill: colour(`--run-${line}`), filter: (plot, series) => lonePoints(plot.data[series])},
      }))],
      hooks: {setSelect: [plot => this.select(plot)], setCursor: [plot => this.read(plot)]},
    };
  }

  select(plot) {
    const {left, width} = plot.select;
    if (width === 0) return;
    const steps = [Math.floor(plot.posToVal(left, "x")), Math.ceil(plot.posToVal(left + width, "x"))];
    plot.setSelect({left: 0, width: 0}, false);
    this.zoomTo(steps);
  }

  /** Shows each run's nearest point to the cursor. */
  read(plot) {
    const step = plot.data[0][plot.cursor.idx];
    this.readout.hidden = step === undefined;
    if (step === undefined) return;
    this.readout.classList.toggle("left", plot.cursor.left > plot.over.clientWidth / 2);
    const rows = this.curves.map((curve, index) => {
      const distance = at => Math.abs(curve.steps[at] - step);
      const at = curve.steps.reduce((nearest, unused, other) => distance(other) < distance(nearest) ? other : nearest, 0);
      const swatch = element("span", {className: "swatch"});
      swatch.dataset.line = this.lines[index];
      const where = element("span", {className: "muted nowrap"}, `at ${curve.steps[at]}`);
      return curve.total === 0 ? "" : element("p", {}, swatch, curve.name, element("b", {}, exactly(curve.values[at])), where);
    });
    this.readout.replaceChildren(...rows);
  }
}

const WHOLE_STEPS = Array.from({length: 18}, (unused, power) => [1, 2, 5].map(digit => digit * 10 ** power)).flat();

/** uPlot's columns, where null is a gap and undefined a step that only other runs have. A step may come more than once. */
function align(curves, isDrawn) {
  const rowsByStep = new Map();
  curves.forEach((curve, column) => {
    let repeat = 0;
    curve.steps.forEach((step, at) => {
      repeat = step === curve.steps[at - 1] ? repeat + 1 : 0;
      if (!rowsByStep.has(step)) rowsByStep.set(step, []);
      (rowsByStep.get(step)[repeat] ??= {step})[column] = isDrawn(curve.values[at]) ? curve.values[at] : null;
    });
  });
  const rows = [...rowsByStep.values()].flat().sort((one, other) => one.step - other.step);
  return [rows.map(row => row.step), ...curves.map((curve, column) => rows.map(row => row[column]))];
}

/** A point with a gap or an end on both sides has no line, so it is drawn as a dot. */
function lonePoints(values) {
  const own = [...values.keys()].filter(at => values[at] !== undefined);
  const isNumber = at => typeof values[at] === "number";
  return own.filter((at, place) => isNumber(at) && !isNumber(own[place - 1]) && !isNumber(own[place + 1]));
}

function shorten(tick) {
  if (tick === null) return "";
  const size = Math.abs(tick);
  if (size !== 0 && (size < 1e-3 || size >= 1e12)) return Number(tick.toPrecision(4)).toExponential();
  const compact = size >= 1e4 && Number(tick.toPrecision(4)) === tick;
  return tick.toLocaleString("en", {notation: compact ? "compact" : "standard", maximumSignificantDigits: 9, useGrouping: false});
}

function exactly(value) {
  return String(typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(5)) : value);
}

/** Read at each drawing, so that it follows the theme. */
/** A canvas cannot choose between a token's light and dark value, so an element does it. */
function colour(name) {
  return () => {
    document.head.style.color = `var(${name})`;
    return getComputedStyle(document.head).color;
  };
}

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
