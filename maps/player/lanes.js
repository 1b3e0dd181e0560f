// One warp from close by: each lane's variables, and the arrows of a shuffle.
/** @import { Recording, Step } from "./records.js" */
/** @import { BlockState } from "./state.js" */
import { arrow, byId, html, svg } from "./dom.js";
import { LANES } from "./records.js";
import { statusOf } from "./state.js";
import { laneSign, lanesOf } from "./warps.js";
import { shortened } from "./words.js";

const LANES_IN_ROW = 16;
const SHOWN_VARIABLES = 2;

/** @param {Map<number, number>} sources */
function drawShuffle(sources) {
    const x = (/** @type {number} */ lane) => 72 + 24 * lane;
    const picture = svg("svg", {
        viewBox: "0 0 830 110",
        class: "shuffle",
        role: "img",
        "aria-label": [...sources].map(([lane, source]) => `lane ${lane} reads lane ${source}`).join(", "),
    });
    picture.append(svg("text", { x: 0, y: 16 }, "from"), svg("text", { x: 0, y: 106 }, "to"));
    for (let lane = 0; lane < LANES; lane++) {
        for (const y of [16, 106])
            picture.append(svg("text", { x: x(lane), y, "text-anchor": "middle" }, String(lane)));
    }
    for (const [lane, source] of sources)
        picture.append(
            arrow(x(source), 22, x(lane), 90, source === lane ? "own" : sources.has(source) ? "moved" : "absent"),
        );
    return picture;
}

/** @param {Recording} recording @param {Step} step @param {BlockState} state @param {number} followed */
export function showLanes(recording, step, state, followed) {
    const all = [...state.warps[followed].variables];
    const room = Math.max(
        step.variables.length,
        recording.arrays.some((array) => array.space === "shared") ? SHOWN_VARIABLES : 2 * SHOWN_VARIABLES,
    );
    const variables = all.slice(-room).sort(([a], [b]) => a.localeCompare(b));
    const table = html("table");
    for (let first = 0; first < lanesOf(recording, followed).length; first += LANES_IN_ROW) {
        const lanes = lanesOf(recording, followed).slice(first, first + LANES_IN_ROW);
        const heads = lanes.map((lane) =>
            html("th", {}, laneSign(statusOf(state, step, followed, lane)), String(lane)),
        );
        table.append(html("tr", { class: "heads" }, html("th", {}, first ? "" : `warp ${followed}`), ...heads));
        for (const [name, { values }] of variables) {
            const cells = lanes.map((lane) => {
                const changed = step.variables.some((variable) => variable.name === name && variable.values.has(lane));
                return html(
                    "td",
                    { class: changed && "written", title: values.get(lane), "data-lane": lane },
                    shortened(values.get(lane) ?? ""),
                );
            });
            table.append(html("tr", { "data-variable": name }, html("th", { title: name }, name), ...cells));
        }
    }
    byId("lanes").replaceChildren(...step.shuffles.slice(0, 1).map(drawShuffle), table);
}
