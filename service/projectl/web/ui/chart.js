/** A line chart with its legend. */

import { h } from "./dom.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [35, 8, 8, 18];

/**
 * @typedef {object} Line
 * @property {[number, number][]} points Pairs of x and y, in order.
 * @property {string} class Gives its colour.
 * @property {Child} [name] Only a line with a name is in the legend.
 * @property {Child} [value] Follows the name.
 * @property {Child} [extra] Drawn with it.
 * @property {() => unknown} [onclick]
 */

/** Where values lie in a drawing. */
export class Plot {
  /** @param {number[]} size Width and height. @param {number} last The highest x. @param {number[]} range Of y. */
  constructor([width, height], last, [low, high]) {
    this.width = width;
    this.height = height;
    this.last = last;
    this.top = TOP;
    this.bottom = height - BOTTOM;
    this.x = (/** @type {number} */ at) => LEFT + (at / last) * (width - LEFT - RIGHT);
    this.y = (/** @type {number} */ value) => TOP + ((high - value) / (high - low)) * (height - TOP - BOTTOM);
  }

  /** The x under the pointer. @param {MouseEvent & {currentTarget: Element}} event */
  at({ clientX, currentTarget }) {
    const box = currentTarget.getBoundingClientRect();
    return ((((clientX - box.left) / box.width) * this.width - LEFT) / (this.x(this.last) - LEFT)) * this.last;
  }
}

/**
 * @param {Plot} plot
 * @param {object} chart
 * @param {string} chart.label
 * @param {string} [chart.caption] The words under the x axis. By default the label.
 * @param {string[]} chart.ends The words at both ends of the x axis.
 * @param {[number, string][]} chart.ticks Values of y, with their text.
 * @param {Line[]} chart.lines Later ones lie on top.
 * @param {boolean} [chart.stepped]
 * @param {Child} [chart.below] Drawn under the lines.
 * @param {Child} [chart.above]
 * @param {(event: any) => unknown} [chart.onclick]
 */
export function lineChart({ x, y, width, height, last }, { label, ends, ticks, lines, stepped, ...more }) {
  const rules = ticks.map(([value, text]) => [
    h("path.rule", { d: `M${LEFT} ${y(value)}H${x(last)}` }),
    h("text", { x: LEFT - 4, y: y(value) + 3, "text-anchor": "end" }, text),
  ]);
  const paths = lines.map(({ points, extra, onclick, ...line }) => {
    const path = points.map(([at, value], index) =>
      index && stepped ? `H${x(at)}V${y(value)}` : `${index ? "L" : "M"}${x(at)} ${y(value)}`,
    );
    return h("g", { class: line.class, ...(onclick && { onclick }) }, h("path.line", { d: path.join("") }), extra);
  });
  const sample = h("svg", { viewBox: "0 0 24 6", "aria-hidden": true }, h("path.line", { d: "M0 3h24" }));
  const legend = lines.map(
    ({ name, value, ...line }) =>
      name && h("li", { class: line.class }, sample, h("span", {}, name), h("strong", {}, value)),
  );
  const { onclick } = more;
  return h(
    "div.chart",
    {},
    h(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label, ...(onclick && { onclick }) },
      rules,
      h("text", { x: LEFT, y: height - 3 }, ends[0]),
      h("text", { x: (LEFT + x(last)) / 2, y: height - 3, "text-anchor": "middle" }, more.caption ?? label),
      h("text", { x: x(last), y: height - 3, "text-anchor": "end" }, ends[1]),
      more.below,
      paths,
      more.above,
    ),
    h("ul", {}, legend),
  );
}
