// The block's warps, a row each, with a sign for each lane.
/** @import { Recording, Step } from "./records.js" */
/** @import { BlockState, LaneStatus } from "./state.js" */
import { byId, html, reveal } from "./dom.js";
import { LANES } from "./records.js";
import { statusOf } from "./state.js";

/** @type {Record<LaneStatus, string>} */
export const STATUS_NAMES = {
    working: "working",
    masked: "masked off",
    waiting: "at a barrier",
    finished: "finished",
    stopped: "stopped",
};

/** The style sheet gives each status a shape of its own. @param {string} status */
export function laneSign(status) {
    return html("i", { class: `lane ${status}` });
}

/** @param {Recording} recording @param {number} warp */
export function lanesOf(recording, warp) {
    return [...Array(Math.min(LANES, recording.threads - LANES * warp)).keys()];
}

/** @param {Recording} recording @param {Step} step @param {BlockState} state @param {number} followed */
export function showWarps(recording, step, state, followed) {
    const rows = state.warps.map((warp, number) => {
        const statuses = lanesOf(recording, number).map((lane) => statusOf(state, step, number, lane));
        const label = Object.entries(STATUS_NAMES)
            .map(([status, name]) => `${statuses.filter((each) => each === status).length} ${name}`)
            .filter((text) => !text.startsWith("0"));
        return html(
            "div",
            {
                class: number === followed ? "warp current" : "warp",
                "data-warp": number,
                role: "img",
                "aria-label": `Warp ${number}: ${label.join(", ")}`,
            },
            html("b", {}, `warp ${number}`),
            html("span", {}, ...statuses.map(laneSign)),
            html(
                "span",
                {},
                warp.place && statuses.some((status) => status !== "finished") ? `line ${warp.place.at.line}` : "",
            ),
        );
    });
    const anyStopped = state.warps.some((warp) => warp.stopped);
    const legend = Object.entries(STATUS_NAMES)
        .filter(([status]) => status !== "stopped" || anyStopped)
        .map(([status, name]) => html("span", {}, laneSign(status), name));
    const scrolled = byId("warps").firstElementChild?.scrollTop ?? 0;
    const list = html("div", {}, ...rows);
    byId("warps").replaceChildren(list, html("p", { class: "legend" }, ...legend));
    list.scrollTop = scrolled;
    reveal(list, rows[followed]);
}
