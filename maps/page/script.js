// Draws maps side by side, and lights up the thread, warp and block under the pointer.
// mapHtml.h defines palette, marks, firstStyle and choices ahead of this script.

// The numbers of marks and rules are those of map.h.
const NONE = 0,
    OWNED = 1,
    IDLE = 2,
    TWICE = 4,
    MISSED = 6;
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
const hasThread = (cell) => cell && cell.mark !== NONE && cell.mark !== MISSED;

function working(map, cell) {
    const name = map.rule === RULE_UNKNOWN ? `${map.name}[${cell.index}]` : `(${cell.x}, ${cell.y})`;
    if (!hasThread(cell)) return [`${name}: no thread`];
    const block = coordinates(cell.block, map.grid),
        thread = coordinates(cell.thread, map.block);
    const sum = (axis) =>
        `${block[axis]} * ${map.block[axis]} + ${thread[axis]} = ${block[axis] * map.block[axis] + thread[axis]}`;
    const lines = [
        `block ${placeText(cell.block, map.grid)}, warp ${cell.warp}`,
        `thread ${placeText(cell.thread, map.block)}`,
    ];
    if (map.rule === RULE_UNKNOWN)
        return [`${name} ${marks[cell.mark][1]}`].concat(
            lines,
            [`x = ${sum(0)}`],
            map.grid[1] * map.block[1] > 1 ? [`y = ${sum(1)}`] : [],
        );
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

const byId = (id) => document.getElementById(id),
    main = document.querySelector("main");
let panels = [],
    cursor = null;

function add(parent, tag, text) {
    const child = parent.appendChild(document.createElement(tag));
    child.textContent = text || "";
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
        return {
            x,
            y,
            index: y * map.nx + x,
            mark: packed % 8,
            thread,
            warp: thread >> 5,
            block: Math.floor(packed / 8192),
        };
    });
}

function drawCell(panel, cell, grid) {
    const by = byId("by").selectedIndex,
        map = panel.map;
    const mix = (at) => at[0] + 3 * at[1] + 5 * at[2],
        ofBlock = mix(coordinates(cell.block, map.grid));
    const colour = [ofBlock, ofBlock + 2 * cell.warp, mix(coordinates(cell.thread, map.block))][by];
    cell.box = add(
        grid,
        "div",
        cell.mark === OWNED ? String([cell.block, cell.warp, cell.thread][by]) : marks[cell.mark][0],
    );
    if (cell.mark !== NONE) cell.box.style.setProperty("--fill", palette[colour % palette.length]);
    cell.classes = cell.mark === IDLE ? "idle" : cell.mark >= TWICE ? "fault" : "";
    for (const [side, dx, dy] of [
        ["left", -1, 0],
        ["right", 1, 0],
        ["top", 0, -1],
        ["bottom", 0, 1],
    ]) {
        const other = cellAt(panel, cell.x + dx, cell.y + dy);
        if (hasThread(cell) && !(hasThread(other) && other.block === cell.block)) cell.classes += ` ${side}`;
    }
    cell.box.onpointerenter = cell.box.onclick = () => point(cell.x, cell.y);
}

function drawPanel(map, maps) {
    const section = add(main, "section"),
        panel = { map, cells: unpack(map) };
    add(section, "h2", map.title);
    add(section, "p", `grid ${shapeText(map.grid)}, block ${shapeText(map.block)}`);
    const grid = add(section, "div");
    grid.className = "cells";
    for (const cell of panel.cells) drawCell(panel, cell, grid);
    const digits = Math.max(...panel.cells.map((cell) => cell.box.textContent.length));
    const sizes = {
        columns: map.columns,
        across: Math.max(...maps.map((m) => m.columns)),
        down: Math.max(...maps.map((m) => m.rows)),
    };
    sizes.text =
        Math.max(sizes.across, sizes.down) > 48 && map.rule !== RULE_UNKNOWN ? 0 : Math.min(0.62, 1.4 / digits);
    for (const name in sizes) grid.style.setProperty(`--${name}`, sizes[name]);
    panel.text = add(section, "pre");
    panel.text.setAttribute("aria-live", "polite");
    if (map.note) add(section, "p", map.note);
    panel.blocks = [...new Set(panel.cells.filter(hasThread).map((cell) => cell.block))].sort((a, b) => a - b);
    return panel;
}

function light(panel) {
    const map = panel.map,
        step = Number(byId("step").value);
    const stepped = step < 0 ? undefined : panel.blocks[Math.min(step, panel.blocks.length - 1)];
    const here = cursor ? cellAt(panel, cursor[0], cursor[1]) : undefined,
        owner = hasThread(here) ? here : undefined;
    const sectors = owner && byId("sectors").checked ? sectorsOf(map, owner) : undefined;
    const block = owner ? owner.block : stepped;
    for (const cell of panel.cells) {
        const inBlock = hasThread(cell) && cell.block === block;
        const sameLoad = !sectors || map.rule !== RULE_1D || cell.y === owner.y;
        let lit = block === undefined || inBlock ? "" : !owner && cell.block > stepped ? " later" : " apart";
        if (owner && inBlock && cell.warp === owner.warp && sameLoad)
            lit = cell.thread === owner.thread ? " thread" : " warp";
        else if (sectors && cell.mark === OWNED && sectors.has(Math.floor(cell.index / 8))) lit = " wasted";
        cell.box.className = cell.classes + lit + (cell === here ? " here" : "");
    }
    const lines = here
        ? working(map, here)
        : stepped === undefined
          ? []
          : [`block ${placeText(stepped, map.grid)}`, step < panel.blocks.length ? "" : "(the last one)"];
    if (sectors) lines.push(`the warp's sectors: ${sectors.size}`);
    panel.text.textContent = lines.join("\n");
    byId("stepText").textContent = step < 0 ? "all blocks" : `block ${step + 1} of ${Number(byId("step").max) + 1}`;
    byId("wastedKey").hidden = !byId("sectors").checked;
}

function point(x, y) {
    cursor = x === undefined ? null : [x, y];
    panels.forEach(light);
}

function draw() {
    const maps = choices[byId("choice").selectedIndex].maps;
    main.replaceChildren();
    panels = maps.map((map) => drawPanel(map, maps));
    byId("step").max = Math.max(...panels.map((panel) => panel.blocks.length)) - 1;
    byId("sectors").parentNode.hidden = maps[0].rule === RULE_UNKNOWN;
    const used = marks.filter(
        (mark, i) => mark[1] && panels.some((panel) => panel.cells.some((cell) => cell.mark === i)),
    );
    byId("legend").textContent = ["Heavy lines mark the borders between blocks"]
        .concat(used.map((mark) => `[${mark[0]}] ${mark[1]}`))
        .join("; ");
    panels.forEach(light);
}

document.onkeydown = (event) => {
    const move = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (event.key === "Escape") point();
    if (!move || event.target.matches("select, [type=range]")) return;
    event.preventDefault();
    const next = cursor ? [cursor[0] + move[0], cursor[1] + move[1]] : panels[0].map.at;
    if (panels.some((panel) => cellAt(panel, next[0], next[1]))) point(next[0], next[1]);
    else if (!panels.some((panel) => cellAt(panel, cursor[0], cursor[1]))) point();
};
main.onpointerleave = byId("step").oninput = () => point();
byId("choice").onchange = byId("by").onchange = draw;
byId("sectors").onchange = () => panels.forEach(light);
for (const choice of choices) add(byId("choice"), "option", choice.label);
byId("by").selectedIndex = firstStyle.by;
byId("sectors").checked = firstStyle.sectors;
draw();
