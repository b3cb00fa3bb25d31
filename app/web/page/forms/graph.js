// A line for each player, through the game.

import { box, el, svg } from "../dom.js";

const [WIDTH, HEIGHT, LEFT, TOP] = [300, 130, 40, 8];

const colourOf = (trace) => `var(--series-${trace.colour})`;

export function graphOf({ traces, levels, along }, withNames = true) {
  const values = traces.flatMap((trace) => trace.values).filter((value) => value !== null);
  const low = values.reduce((least, value) => Math.min(least, value), 0);
  const high = values.reduce((most, value) => Math.max(most, value), levels.at(-1)[0]);
  const steps = Math.max(1, traces[0].values.length - 1);
  const x = (step) => LEFT + ((WIDTH - LEFT - 2) * step) / steps;
  const y = (value) => TOP + ((HEIGHT - 3 * TOP) * (high - value)) / (high - low);
  const level = ([value, figure]) => [
    svg("path", { d: `M${x(0)} ${y(value)}H${x(steps)}`, stroke: "var(--raised)" }),
    svg("text", { x: x(0) - 4, y: y(value) + 3, "text-anchor": "end" }, figure),
  ];
  const line = (trace) => {
    const points = trace.values.flatMap((value, step) => (value === null ? [] : `${x(step)},${y(value)}`)).join(" ");
    return svg("polyline", { points, fill: "none", stroke: colourOf(trace), "stroke-width": 2 });
  };
  const name = (trace) => el("span.key.one-line", { "--colour": colourOf(trace) }, trace.name);
  return box(
    "stack",
    svg(
      "svg",
      { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": along },
      levels.map(level),
      traces.map(line),
      svg("text", { x: x(steps), y: HEIGHT - 2, "text-anchor": "end" }, along),
    ),
    withNames && box("wrap.muted", traces.map(name)),
  );
}
