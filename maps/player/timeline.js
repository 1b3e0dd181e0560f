// The whole program: copies and launches by stream, and what waits for what.
/** @import { Program, Queued } from "./records.js" */
import { arrow, byId, html, svg } from "./dom.js";
import { counted, shapeText } from "./words.js";

/** @typedef {{work: Queued, number: number, column: number, awaits: Bar[]}} Bar It also waits for the one before it in its stream. */

const BAR = { width: 180, height: 56, across: 215, down: 84, left: 15, top: 40 };

/** The last bar that a point of a stream comes after; -1 stands for all streams. @param {Bar[]} bars @param {number[]} point */
function barsBefore(bars, [stream, sequence]) {
    const earlier = bars.filter(
        ({ work }) =>
            work.sequence <= sequence && (stream < 0 || work.stream === stream || (stream === 0 && work.plain)),
    );
    return earlier.filter((bar) => bar === earlier.findLast(({ work }) => work.stream === bar.work.stream));
}

/** A bar stands to the right of all that it waits for. @param {Queued[]} timeline */
function layOut(timeline) {
    /** @type {Bar[]} */
    const bars = [];
    /** @type {Map<number, Bar[]>} */
    const pending = new Map();
    const hostWaits = new Set([0]);
    for (const work of timeline) {
        if (work.type === "hostWait") {
            hostWaits.add(Math.max(...hostWaits, ...barsBefore(bars, work.awaited).map((bar) => bar.column + 1)));
        } else if (work.type === "streamWait") {
            pending.set(work.stream, [
                ...(pending.get(work.stream) ?? []),
                ...barsBefore(bars, work.awaited),
                ...(pending.get(work.awaited[0]) ?? []),
            ]);
        } else {
            const own = bars.findLast((bar) => bar.work.stream === work.stream);
            const tied = barsBefore(bars, [0, work.sequence]).filter(
                (bar) => work.plain && (work.stream === 0 || bar.work.stream === 0),
            );
            const floor = Math.max(...hostWaits);
            const awaits = [
                ...(pending.get(work.stream) ?? []),
                ...tied.filter((bar) => !own || bar.number > own.number),
            ].filter((bar) => bar.work.stream !== work.stream && bar.column >= floor);
            const column = Math.max(floor, ...[...awaits, ...(own ? [own] : [])].map((bar) => bar.column + 1));
            bars.push({ work, number: bars.length + 1, column, awaits });
            pending.delete(work.stream);
        }
    }
    hostWaits.delete(0);
    return { bars, hostWaits };
}

/** @param {Bar} bar */
function cornerOf({ work, column }) {
    return [BAR.left + BAR.across * column, BAR.top + BAR.down * work.stream];
}

/** @param {Program} program @param {Bar} bar */
function drawBar(program, bar) {
    const { work } = bar;
    const [x, y] = cornerOf(bar);
    const recording = program.recordings.findIndex(({ sequence }) => sequence === work.sequence);
    const detail =
        work.grid && work.block
            ? `${shapeText(work.grid)} × ${shapeText(work.block)} threads`
            : work.bytes
              ? counted(work.bytes, "byte")
              : "";
    const name = `${bar.number}. ${work.name}`;
    const waits = bar.awaits.length ? `, which waits for ${bar.awaits.map(({ number }) => number).join(" and ")}` : "";
    return svg(
        "g",
        {
            class: work.grid ? "bar kernel" : "bar",
            "data-recording": recording >= 0 && recording,
            tabindex: recording >= 0 && 0,
            role: recording >= 0 ? "link" : "img",
            "aria-label": `${name} in stream ${work.stream}${waits}`,
        },
        svg("rect", { x, y, width: BAR.width, height: BAR.height, rx: work.grid ? 0 : 16 }),
        svg(
            "text",
            { x: x + 10, y: y + 23, textLength: name.length > 18 && BAR.width - 20, lengthAdjust: "spacingAndGlyphs" },
            name,
        ),
        svg("text", { x: x + 10, y: y + 46, class: "detail" }, detail + (recording >= 0 ? " ▶" : "")),
    );
}

/** @param {Program} program */
export function showTimeline(program) {
    const { bars, hostWaits } = layOut(program.timeline);
    const streams = Math.max(0, ...bars.map(({ work }) => work.stream)) + 1;
    const width = BAR.left + BAR.across * (Math.max(0, ...bars.map(({ column }) => column)) + 1) + 40;
    const height = BAR.top + BAR.down * streams;
    const picture = svg("svg", { viewBox: `0 0 ${width} ${height}`, style: `width: ${width / 24}rem` });
    const names = svg("svg", { viewBox: `0 0 100 ${height}`, class: "names", style: `width: ${100 / 24}rem` });
    for (let stream = 0; stream < streams; stream++) {
        const y = BAR.top + BAR.down * stream + BAR.height / 2;
        picture.append(svg("line", { x1: 0, x2: width, y1: y, y2: y, class: "stream" }));
        names.append(svg("text", { x: 0, y: y + 6 }, stream ? `stream ${stream}` : "default"));
    }
    for (const column of hostWaits) {
        const x = BAR.left + BAR.across * column - (BAR.across - BAR.width) / 2;
        picture.append(
            svg("line", { x1: x, x2: x, y1: 26, y2: height, class: "host" }),
            svg("text", { x, y: 18, "text-anchor": "middle", class: "detail" }, "host waits"),
        );
    }
    picture.append(...bars.map((bar) => drawBar(program, bar)));
    for (const bar of bars) {
        for (const [x, y] of bar.awaits.map(cornerOf))
            picture.append(
                arrow(x + BAR.width, y + BAR.height / 2, cornerOf(bar)[0], cornerOf(bar)[1] + BAR.height / 2, "moved"),
            );
    }
    const notes = [
        "Each piece of work waits for the one before it in its stream, and for those whose arrows lead to it. At a dashed line the host waits. What stands in one column may overlap. The widths are no times. ▶ marks a launch that can be played.",
        program.timelineIsCut && `The timeline is cut short after ${bars.length} copies and launches.`,
        program.kernelsAreCut && "Only the first kernels are recorded. Choose another with --launch.",
        program.recordings.length === 0 && "No kernel ran, so there is none to play.",
    ];
    byId("program").replaceChildren(
        html("h2", {}, "Copies and launches"),
        html("div", { tabindex: 0 }, names, picture),
        ...notes.flatMap((note) => (note ? [html("p", {}, note)] : [])),
    );
}
