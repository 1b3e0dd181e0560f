// Shared memory with its banks, and the sectors of global memory that a step uses.
/** @import { Access, MemoryArray, Recording, Step } from "./records.js" */
/** @import { Cell } from "./state.js" */
import { byId, html, reveal, svg } from "./dom.js";
import { LANES } from "./records.js";
import { cellName, counted, shortened } from "./words.js";

const SECTOR_BYTES = 32;
const BANKS = 32;
const BANK_BYTES = 4;
const MOST_SHOWN_CELLS = 2304;

/** @typedef {{array: MemoryArray, number: number, cells: Map<number, Cell>, accesses: Access[], faulty: Set<number>}} View */

/** As an H100 does it: wide accesses go by half or quarter warps, unless neighbours load the same. @param {Access} access */
function lanesServedTogether({ bytes, offsets, verb }) {
    if (bytes <= BANK_BYTES) return LANES;
    const agree = (/** @type {number} */ distance) =>
        [...offsets].every(([lane, offset]) => (offsets.get(lane ^ distance) ?? offset) === offset);
    return (bytes <= 2 * BANK_BYTES ? 16 : 8) * (verb === "read" && (agree(1) || agree(2)) ? 2 : 1);
}

/** How many different words each bank has to give, in the worst part of the warp. @param {Access} access */
function wordsInBanks(access) {
    let worst = Array(BANKS).fill(0);
    for (let first = 0, count = lanesServedTogether(access); first < LANES; first += count) {
        const words = new Set();
        for (const [lane, offset] of access.offsets) {
            if (lane < first || lane >= first + count || offset < 0) continue;
            for (let at = 0; at < access.bytes; at += BANK_BYTES) words.add(Math.floor((offset + at) / BANK_BYTES));
        }
        const banks = Array(BANKS).fill(0);
        for (const word of words) banks[word % BANKS]++;
        if (Math.max(...banks) > Math.max(...worst)) worst = banks;
    }
    return worst;
}

/** @param {View} view */
function touchesByCell(view) {
    /** @type {Map<number, {read: boolean, written: boolean, value: string}>} */
    const touched = new Map();
    for (const { verb, touches } of view.accesses) {
        for (const { cell, value, known, origin } of touches) {
            const use = touched.get(cell) ?? { read: false, written: false, value: "" };
            touched.set(cell, {
                read: use.read || verb !== "write",
                written: use.written || verb !== "read",
                value: origin === "none" ? "?" : value || known || use.value,
            });
        }
    }
    return touched;
}

/** @param {View} view @param {ReturnType<typeof touchesByCell>} touched @param {number} cell */
function drawCell(view, touched, cell) {
    const { array } = view;
    const use = touched.get(cell);
    const isOutside = cell < 0 || cell * array.cellBytes >= array.bytes;
    const known = view.cells.get(cell);
    const value = isOutside ? "✕" : use?.value || known?.value || "";
    const kinds = [
        "cell",
        use?.read && "read",
        use?.written && "written",
        isOutside && "outside",
        view.faulty.has(cell) && "faulty",
        shortened(value).length > 4 && "long",
    ];
    const bank = Math.floor((cell * array.cellBytes) / BANK_BYTES) % BANKS;
    return html(
        "button",
        {
            type: "button",
            tabindex: -1,
            class: kinds.filter(Boolean).join(" "),
            "data-array": view.number,
            "data-cell": cell,
            "data-bank": array.space === "shared" && bank,
            "aria-label": `${cellName(array, cell)}: ${value || "not known"}`,
        },
        shortened(value),
    );
}

/** "Reads 32 elements of A" @param {View} view @param {Access} access */
function deedOn(view, access) {
    const elements = new Set(
        access.touches.map(({ cell }) => Math.floor((cell * view.array.cellBytes) / view.array.elementBytes)),
    );
    const name = (/** @type {number} */ element) =>
        cellName(view.array, (element * view.array.elementBytes) / view.array.cellBytes).replace(/, byte 0$/, "");
    const [first, last] = [Math.min(...elements), Math.max(...elements)];
    const range = first === last ? name(first) : `${name(first)} to ${name(last)}`;
    const what = last - first < elements.size ? range : `${elements.size} elements of ${view.array.name}`;
    const shared =
        elements.size === 1 && access.offsets.size > 1
            ? access.verb === "read"
                ? ", a broadcast"
                : ", all lanes at once"
            : "";
    return `${{ read: "Reads", write: "Writes", update: "Atomically updates" }[access.verb]} ${what}${shared}`;
}

/** @param {View} view @param {Access} access */
function drawGlobal(view, access) {
    const perSector = SECTOR_BYTES / view.array.cellBytes;
    const sectors = [...new Set(access.touches.map(({ cell }) => Math.floor(cell / perSector)))].sort((a, b) => a - b);
    const touched = touchesByCell({ ...view, accesses: [access] });
    const boxes = sectors.map((sector) =>
        html(
            "div",
            { class: "sector", style: `--columns: ${Math.min(perSector, 8)}` },
            html(
                "b",
                {},
                cellName(view.array, sector * perSector)
                    .replace(view.array.name, "")
                    .replace(/,.*/, ""),
            ),
            html(
                "div",
                {},
                ...Array.from({ length: perSector }, (_, i) => drawCell(view, touched, sector * perSector + i)),
            ),
        ),
    );
    const cost = view.array.space === "constant" ? "constant memory" : counted(sectors.length, "sector");
    return html(
        "div",
        { class: "global", "data-name": view.array.name },
        html("h2", {}, `${deedOn(view, access)}: ${cost}`),
        html("div", { class: "cells" }, ...boxes),
    );
}

/** @param {number[]} words */
function drawBanks(words) {
    const picture = svg("svg", {
        viewBox: "0 0 700 42",
        class: "banks",
        role: "img",
        "aria-label": "The words that each bank has to give",
    });
    picture.append(svg("text", { x: 0, y: 14 }, "bank"), svg("text", { x: 0, y: 36 }, "words"));
    words.forEach((count, bank) => {
        const x = 62 + 20 * bank;
        if (count)
            picture.append(
                svg("rect", { x: x - 10, y: 20, width: 20, height: 21, class: count > 1 ? "clash" : "single" }),
            );
        picture.append(svg("text", { x, y: 14, "text-anchor": "middle" }, String(bank)));
        picture.append(
            svg(
                "text",
                { x, y: 36, "text-anchor": "middle", class: count > 1 && "clash" },
                count ? String(count) : "·",
            ),
        );
    });
    return picture;
}

/** The whole of an array that is too large for its box. @param {View} view @param {Iterable<number>} used @param {number} columns @param {number} rows */
function drawOverview(view, used, columns, rows) {
    const squares = (/** @type {number[]} */ cells) =>
        cells.map((cell) => `M${cell % columns} ${Math.floor(cell / columns)}h1v1h-1z`).join("");
    const filled = [...view.cells].filter(([, cell]) => cell.step !== undefined).map(([cell]) => cell);
    return svg(
        "svg",
        { viewBox: `0 0 ${columns} ${rows}`, preserveAspectRatio: "none", class: "overview", "aria-hidden": "true" },
        svg("path", { d: squares(filled), class: "filled" }),
        svg("path", { d: squares([...used]), class: "used" }),
    );
}

/** @param {View} view */
function drawShared(view) {
    const { array, accesses } = view;
    const count = Math.floor(array.bytes / array.cellBytes);
    const columns = Math.min(count, (array.rowLength * array.elementBytes) / array.cellBytes || 16) || 1;
    const rows = Math.ceil(count / columns);
    const touched = touchesByCell(view);
    const shownRows = Math.min(rows, Math.ceil(MOST_SHOWN_CELLS / columns));
    const firstRow = Math.max(
        0,
        Math.min(Math.floor(Math.min(...touched.keys(), touched.size ? count : 0) / columns), rows - shownRows),
    );
    const grid = html("div", { class: "cells", style: `--columns: ${columns}` });
    for (let row = firstRow; row < firstRow + shownRows; row++) {
        grid.append(
            html("b", {}, `[${array.rowLength ? row : (row * columns * array.cellBytes) / array.elementBytes}]`),
        );
        for (let cell = row * columns; cell < Math.min((row + 1) * columns, count); cell++)
            grid.append(drawCell(view, touched, cell));
    }
    const banks = accesses.map(wordsInBanks).sort((a, b) => Math.max(...b) - Math.max(...a))[0];
    const ways = banks ? Math.max(...banks) : 0;
    const deeds = ["read", "write", "update"]
        .map((verb) => accesses.filter((access) => access.verb === verb))
        .flatMap((alike) =>
            alike.length ? [deedOn(view, { ...alike[0], touches: alike.flatMap(({ touches }) => touches) })] : [],
        )
        .join(". ");
    const title = html("h2", {}, deeds ? `${deeds}: ` : `${array.name}, in shared memory`);
    if (deeds)
        title.append(
            ways > 1 ? html("strong", { class: "conflict" }, `${ways}-way bank conflict`) : "no bank conflict",
        );
    const body = html(
        "div",
        { class: "body" },
        grid,
        ...(array.rowLength && count > 64 ? [drawOverview(view, touched.keys(), columns, rows)] : []),
    );
    return html(
        "div",
        { class: "shared", "data-name": array.name },
        title,
        ...(ways > 1 ? [drawBanks(banks)] : []),
        body,
    );
}

/** @param {Recording} recording @param {Step} step @param {Map<number, Cell>[]} memory @param {{array: number, cell: number}} [faulty] */
export function showMemory(recording, step, memory, faulty) {
    const views = recording.arrays.map((array, number) => ({
        array,
        number,
        cells: memory[number],
        accesses: step.accesses.filter((access) => access.array === number),
        faulty: new Set(faulty?.array === number ? [faulty.cell] : []),
    }));
    const box = byId("memory");
    const scrolled = [...box.querySelectorAll(".shared .cells")].map((cells) => [cells.scrollLeft, cells.scrollTop]);
    box.replaceChildren(
        ...step.accesses
            .filter((access) => views[access.array].array.space !== "shared")
            .map((access) => drawGlobal(views[access.array], access)),
        ...views.filter((view) => view.array.space === "shared").map(drawShared),
    );
    box.querySelectorAll(".shared .cells").forEach((cells, i) => {
        cells.scrollTo(scrolled[i]?.[0] ?? 0, scrolled[i]?.[1] ?? 0);
    });
    for (const cells of box.querySelectorAll(".cells")) {
        const first = cells.querySelector(".faulty") ?? cells.querySelector(".written") ?? cells.querySelector(".read");
        (first ?? cells.querySelector(".cell"))?.setAttribute("tabindex", "0");
        reveal(cells, first);
    }
}
