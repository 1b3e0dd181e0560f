// Draws maps side by side, and lights up the thread, warp and block under the pointer.
// mapHtml.h defines palette, marks, firstStyle and choices ahead of this script.

// The numbers of marks and rules are those of map.h.
const NONE = 0,
    OWNED = 1,
    IDLE = 2,
    UNUSED = 3,
    SEVERAL = 4,
    MISSED = 7;
const MARK_CLASSES = ["", "", "idle", "idle", "", "fault twice", "fault outside", "fault missed", "fault outside"];
const RULE_2D = 0,
    RULE_1D = 1,
    RULE_UNKNOWN = 3;
const coordinates = (at, shape) => [
    at % shape[0],
    Math.floor(at / shape[0]) % shape[1],
    Math.floor(at / shape[0] / shape[1]),
];
const rank = (shape) => (shape[2] > 1 ? 3 : shape[1] > 1 ? 2 : 1);
const shapeText = (shape) => shape.slice(0, rank(shape)).join("x");
const placeText = (at, shape) =>
    rank(shape) === 1 ? String(at) : `(${coordinates(at, shape).slice(0, rank(shape)).join(", ")})`;
// A cell shows one number, where the kernel has two or three.
const numberedText = (at, shape) => (rank(shape) === 1 ? String(at) : `${at} = ${placeText(at, shape)}`);
const hasThread = (cell) => cell && ![NONE, UNUSED, MISSED].includes(cell.mark);
// What borders part, and the slider steps through: blocks or, in shared memory, warps.
const groupName = (map) => (map.inShared ? "warp" : "block");
const groupOf = (map, cell) => cell[groupName(map)];

function working(map, cell) {
    const name =
        map.rule === RULE_UNKNOWN ? `${map.name}[${Math.floor(cell.index / map.parts)}]` : `(${cell.x}, ${cell.y})`;
    if (!hasThread(cell)) return [`${name}: no thread`];
    const block = coordinates(cell.block, map.grid),
        thread = coordinates(cell.thread, map.block);
    const sum = (axis) =>
        `${block[axis]} * ${map.block[axis]} + ${thread[axis]} = ${block[axis] * map.block[axis] + thread[axis]}`;
    const lines = [
        `block ${numberedText(cell.block, map.grid)}, warp ${cell.warp}`,
        `thread ${numberedText(cell.thread, map.block)}`,
    ];
    if (map.rule === RULE_UNKNOWN) {
        const facts = [marks[cell.mark][1], map.inShared ? `bank ${cell.bank}` : ""].concat(lines);
        const sums = map.grid[1] * map.block[1] > 1 ? `x = ${sum(0)}, y = ${sum(1)}` : `x = ${sum(0)}`;
        return [`${name}: ${facts.filter(Boolean).join(", ")}; ${sums}`];
    }
    lines.push(`ix  = ${sum(0)}`);
    lines.push(
        `iy  = ${map.rule === RULE_2D ? sum(1) : (map.rule === RULE_1D ? "loop counter = " : "blockIdx.y = ") + cell.y}`,
    );
    lines.push(
        cell.mark === IDLE ? "idle: the guard stops it" : `idx = ${cell.y} * ${map.nx} + ${cell.x} = ${cell.index}`,
    );
    return lines;
}

// The sectors of one load by the cell's warp, worked out in full even where the map is cut off.
function sectorsOf(map, cell) {
    const sectors = new Set(),
        width = map.block[0],
        height = map.block[1];
    for (let thread = 32 * cell.warp; thread < Math.min(32 * cell.warp + 32, width * height); thread++) {
        const x = cell.x - (cell.x % width) + (thread % width),
            y = cell.y - (cell.y % height) + Math.floor(thread / width);
        if (x < map.nx && y < map.ny) sectors.add(Math.floor((y * map.nx + x) / 8));
    }
    return sectors;
}

// In pixels. A cell's sides may differ by STRETCH times, so that a map fills its room.
const SMALLEST_ROW = 8,
    LARGEST_CELL = 120,
    NARROWEST_MAP = 360,
    STRETCH = 1.6;

const byId = (id) => document.getElementById(id),
    main = document.querySelector("main");
let panels = [],
    cursor = null;

function add(parent, tag, text, className) {
    const child = parent.appendChild(document.createElement(tag));
    child.textContent = text || "";
    if (className) child.className = className;
    return child;
}

function cellAt(panel, x, y) {
    const map = panel.map,
        column = x - map.x,
        row = y - map.y;
    return column >= 0 && column < map.columns && row >= 0 ? panel.cells[row * map.columns + column] : undefined;
}

function unpack(map) {
    let packed = 0;
    return map.steps.map((step, i) => {
        packed += step;
        const x = map.x + (i % map.columns),
            y = map.y + Math.floor(i / map.columns),
            thread = Math.floor(packed / 8) % 1024;
        const byte = (y * map.nx + x) * map.cellBytes + map.firstByte;
        return {
            x,
            y,
            index: y * map.nx + x,
            mark: packed % 8,
            thread,
            warp: thread >> 5,
            bank: (byte >> 2) & 31,
            block: Math.floor(packed / 8192),
        };
    });
}

// As styleFor in map.h.
function colouringOf(map) {
    const by = byId("by").value;
    if (!map.inShared) return by === "bank" ? "block" : by;
    return by !== "block" ? by : map.block[0] * map.block[1] * map.block[2] > 32 ? "warp" : "thread";
}

function drawCell(panel, cell, grid) {
    const map = panel.map,
        by = colouringOf(map);
    const mix = (at) => at[0] + 3 * at[1] + 5 * at[2],
        block = mix(coordinates(cell.block, map.grid)),
        thread = mix(coordinates(cell.thread, map.block));
    const colour = { block, warp: block + 2 * cell.warp, thread, bank: cell.bank }[by];
    const numbered = cell.mark === OWNED || (cell.mark === SEVERAL && by === "bank");
    cell.box = add(grid, "div", numbered ? String(cell[by]) : marks[cell.mark][0]);
    if (cell.mark !== NONE) cell.box.style.setProperty("--fill", palette[colour % palette.length]);
    cell.classes = MARK_CLASSES[cell.mark];
    for (const [side, dx, dy] of [
        ["left", -1, 0],
        ["right", 1, 0],
        ["top", 0, -1],
        ["bottom", 0, 1],
    ]) {
        const other = cellAt(panel, cell.x + dx, cell.y + dy);
        if (hasThread(cell) && !(hasThread(other) && groupOf(map, other) === groupOf(map, cell)))
            cell.classes += ` ${side}`;
    }
    cell.box.onpointerenter = cell.box.onclick = () => point(cell.x, cell.y);
}

function drawPanel(map) {
    const section = add(main, "section"),
        panel = { map, cells: unpack(map) };
    const launch = map.inShared ? "first block of" : `grid ${shapeText(map.grid)}, block`;
    const heading = add(section, "header");
    add(heading, "h2", map.title);
    add(heading, "p", `${launch} ${shapeText(map.block)}`);
    const figure = add(section, "figure");
    add(figure, "i", map.rule === RULE_UNKNOWN ? "" : "iy\\ix");
    [panel.across, panel.down, panel.grid] = ["across", "down", "cells"].map((name) => add(figure, "div", "", name));
    for (const cell of panel.cells) drawCell(panel, cell, panel.grid);
    const digits = Math.max(...panel.cells.map((cell) => cell.box.textContent.length));
    for (const [name, value] of Object.entries({ columns: map.columns, rows: map.rows, digits }))
        figure.style.setProperty(`--${name}`, value);
    panel.digits = digits;
    panel.text = add(section, "pre", "", map.rule === RULE_UNKNOWN ? "brief" : "");
    panel.text.setAttribute("aria-live", "polite");
    if (map.note || map.windowNote) add(section, "p", `${map.note} ${map.windowNote}`);
    const groups = panel.cells.filter(hasThread).map((cell) => groupOf(map, cell));
    panel.groups = [...new Set(groups)].sort((a, b) => a - b);
    return panel;
}

// Numbers every row and column that has room, in steps of a power of two.
function drawAxes(panel, width, height) {
    const map = panel.map,
        size = parseFloat(getComputedStyle(panel.across).fontSize);
    const stepFor = (room, needed) => 2 ** Math.max(0, Math.ceil(Math.log2(needed / room)));
    const digits = String(Math.floor((map.x + map.columns - 1) / map.parts)).length;
    const stepX = map.parts * stepFor(width * map.parts, size * (0.6 * digits + 0.4)),
        stepY = stepFor(height, size);
    panel.across.replaceChildren();
    panel.down.replaceChildren();
    for (let x = map.x; x < map.x + map.columns; x++) add(panel.across, "span", x % stepX ? "" : String(x / map.parts));
    for (let y = map.y; y < map.y + map.rows; y++)
        add(panel.down, "span", y % stepY ? "" : String(map.rule === RULE_UNKNOWN ? (y * map.nx) / map.parts : y));
}

function setAcross(across) {
    main.style.setProperty("--across", across);
    main.dataset.across = across;
}

// The largest cells that fit the window with this many maps side by side. It measures the page with
// the cells hidden, to see what the text leaves over.
function cellsWith(across) {
    setAcross(across);
    let rows = 0;
    for (let first = 0; first < panels.length; first += across)
        rows += Math.max(...panels.slice(first, first + across).map((panel) => panel.map.rows));
    const widths = panels.map((panel) => panel.across.clientWidth / panel.map.columns);
    const height = (innerHeight - document.documentElement.getBoundingClientRect().height - 2) / rows;
    return { across, widths, height, side: Math.min(...widths, Math.max(height, SMALLEST_ROW)) + height / 1000 };
}

function fit() {
    main.className = "measuring";
    for (const panel of panels) drawAxes(panel, 1000, 1000);
    const most = Math.min(panels.length, Math.max(1, Math.floor(main.clientWidth / NARROWEST_MAP)));
    const best = Array.from({ length: most }, (_, i) => cellsWith(i + 1)).sort((a, b) => b.side - a.side)[0];
    const height = Math.min(Math.max(best.height, SMALLEST_ROW), STRETCH * Math.min(...best.widths), LARGEST_CELL);
    setAcross(best.across);
    main.style.setProperty("--height", `${height}px`);
    main.className = "";
    panels.forEach((panel, i) => {
        const width = Math.min(best.widths[i], STRETCH * height, LARGEST_CELL);
        panel.grid.parentNode.style.setProperty("--width", `${width}px`);
        panel.grid.classList.toggle("tiny", width / panel.digits < 6);
        drawAxes(panel, width, height);
    });
}

function light(panel) {
    const map = panel.map,
        step = Number(byId("step").value);
    const stepped = step < 0 ? undefined : panel.groups[Math.min(step, panel.groups.length - 1)];
    // Until something is chosen, one element stands as an example.
    const here = cursor || step < 0 ? cellAt(panel, ...(cursor || map.at)) : undefined,
        owner = cursor && hasThread(here) ? here : undefined;
    const sectors = owner && byId("sectors").checked ? sectorsOf(map, owner) : undefined;
    const group = owner ? groupOf(map, owner) : stepped;
    for (const cell of panel.cells) {
        const inGroup = hasThread(cell) && groupOf(map, cell) === group;
        const sameLoad = !sectors || map.rule !== RULE_1D || cell.y === owner.y;
        let lit = group === undefined || inGroup ? "" : !owner && groupOf(map, cell) > stepped ? " later" : " apart";
        if (owner && inGroup && cell.warp === owner.warp && sameLoad)
            lit = cell.thread === owner.thread ? " thread" : " warp";
        else if (sectors && cell.mark === OWNED && sectors.has(Math.floor(cell.index / 8))) lit = " wasted";
        cell.box.className = cell.classes + lit + (cell === here ? " here" : "");
    }
    let lines = here ? working(map, here) : [];
    if (!here && stepped !== undefined) {
        const name = map.inShared ? `warp ${stepped}` : `block ${numberedText(stepped, map.grid)}`;
        lines = [step < panel.groups.length ? name : `${name} (the last one)`];
    }
    if (sectors) lines.push(`the warp's sectors: ${sectors.size}`);
    panel.text.textContent = lines.join("\n");
    byId("stepText").textContent =
        step < 0 ? `all ${groupName(map)}s` : `${groupName(map)} ${step + 1} of ${Number(byId("step").max) + 1}`;
    byId("wastedKey").hidden = !byId("sectors").checked;
}

function point(x, y) {
    cursor = x === undefined ? null : [x, y];
    panels.forEach(light);
}

function drawLegend(map) {
    const legend = byId("legend");
    legend.textContent = `Each ${map.parts > 1 ? "cell" : "element"} shows its ${colouringOf(map)}. Heavy lines mark ${groupName(map)} borders.`;
    marks.forEach(([symbol, meaning], mark) => {
        if (!meaning || !panels.some((panel) => panel.cells.some((cell) => cell.box.textContent === symbol))) return;
        add(legend, "span", symbol, `key ${MARK_CLASSES[mark]}`);
        legend.append(meaning);
    });
}

function draw() {
    const all = choices[byId("choice").selectedIndex].maps,
        shown = Math.min(Math.max(byId("show").selectedIndex, 0), all.length),
        maps = shown ? [all[shown - 1]] : all;
    byId("show").replaceChildren();
    for (const title of ["all maps", ...all.map((map) => map.title)]) add(byId("show"), "option", title);
    byId("show").selectedIndex = shown;
    main.replaceChildren();
    panels = maps.map(drawPanel);
    byId("step").max = Math.max(...panels.map((panel) => panel.groups.length)) - 1;
    byId("sectors").parentNode.hidden = maps[0].rule === RULE_UNKNOWN;
    drawLegend(maps[0]);
    panels.forEach(light);
    fit();
}

document.onkeydown = (event) => {
    const move = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (event.key === "Escape") point();
    if (!move || event.target.matches("select, [type=range], [type=number]")) return;
    event.preventDefault();
    const next = cursor ? [cursor[0] + move[0], cursor[1] + move[1]] : panels[0].map.at;
    if (panels.some((panel) => cellAt(panel, next[0], next[1]))) point(next[0], next[1]);
    else if (!panels.some((panel) => cellAt(panel, cursor[0], cursor[1]))) point();
};
main.onpointerleave = byId("step").oninput = () => point();
byId("choice").onchange = byId("by").onchange = byId("show").onchange = draw;
byId("sectors").onchange = () => {
    panels.forEach(light);
    fit();
};
window.onresize = fit;
for (const choice of choices) add(byId("choice"), "option", choice.label);
if (!choices.some((choice) => choice.maps[0].inShared)) byId("by").lastChild.remove();
byId("by").value = firstStyle.by;
byId("by").value ||= "block";
byId("sectors").checked = firstStyle.sectors;
draw();
