// Looks values up in the grid and places them. All of the science was done in Python.
const byId = (id) => document.getElementById(id);
const grid = JSON.parse(byId("grid").textContent);
const sliders = { zeta: 0.5, lag: 1, budget: 3 };
const SIZE = 200;

function set(id, attributes) {
  for (const [name, value] of Object.entries(attributes)) byId(id).setAttribute(name, value);
}

function draw() {
  const [zeta, lag, budget] = Object.keys(sliders).map((name) => {
    const index = byId(name).valueAsNumber;
    byId(`${name}-value`).textContent = grid[name][index];
    byId(name).setAttribute("aria-valuetext", grid[name][index]);
    return index;
  });
  grid.side.forEach((side, index) => {
    const value = (name) => grid[name][zeta][lag][index][budget];
    set(side, {
      rx: (SIZE / 2) * value("major"),
      ry: Math.max((SIZE / 2) * value("minor"), 0.1),
      transform: `rotate(${-value("tilt")})`,
    });
  });
  const curve = grid.i_future[zeta][lag];
  const available = grid.information[zeta][lag];
  const right = grid.budget.at(-1);
  const top = [0.1, 0.2, 0.4, 1, 2, 4].find((bits) => bits > available) ?? right;
  const x = (bits) => (SIZE * bits) / right;
  const y = (bits) => (-SIZE * bits) / top;
  set("curve", { points: curve.map((bits, at) => `${x(grid.budget[at])},${y(bits)}`).join(" ") });
  set("point", { cx: x(grid.budget[budget]), cy: y(curve[budget]) });
  set("limit", { d: available < top ? `M0 ${y(available)}H${SIZE}` : "" });
  const ticks = (share) =>
    `<text x="${SIZE * share}" y="13">${right * share}</text>` +
    `<text x="-12" y="${4 - SIZE * share}">${top * share}</text>`;
  byId("ticks").innerHTML = [0, 0.5, 1].map(ticks).join("");
  byId("reading").textContent =
    `This code predicts ${curve[budget].toFixed(2)} of the ${available.toFixed(2)} bits ` +
    "that the past holds about the future.";
}

for (const [name, start] of Object.entries(sliders)) {
  Object.assign(byId(name), { max: grid[name].length - 1, oninput: draw });
  byId(name).value = grid[name].indexOf(start);
}
byId("live").hidden = false;
draw();
