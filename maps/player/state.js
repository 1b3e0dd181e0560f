// What a block looks like after one of its steps.
/** @import { Place, Recording, Step, Touch } from "./records.js" */
import { LANES } from "./records.js";

/**
 * @typedef {{place?: Place, working: number, waiting: number, ended: number, stopped: number,
 *     variables: Map<string, {depth: number, values: Map<number, string>}>}} WarpState The variable that was set last comes last.
 * @typedef {{value: string, origin?: string, step?: number, thread?: number, atomic?: boolean}} Cell
 *     A step and a thread, if the block wrote it; else the origin that a read told.
 * @typedef {{warps: WarpState[], memory: Map<number, Cell>[]}} BlockState
 * @typedef {"working" | "masked" | "waiting" | "finished" | "stopped"} LaneStatus
 */

/** A read of what the block has yet to write is a race, and must not pass for the write. @param {Map<number, Cell>} cells @param {Touch} touch */
function noteRead(cells, touch) {
    touch.known = cells.get(touch.cell)?.value;
    if (touch.value === "") return;
    const value = touch.origin === "none" ? "?" : touch.value;
    if (cells.get(touch.cell)?.step === undefined) cells.set(touch.cell, { value, origin: touch.origin });
}

/** @param {BlockState} state @param {Step} step @param {number} number */
function applyLine(state, step, number) {
    const warp = state.warps[step.warp];
    warp.place = step.place;
    warp.working = step.place?.kind === "test" ? (step.holds ?? step.lanes) : step.lanes;
    warp.waiting |= step.waiting;
    warp.ended |= step.ended;
    warp.stopped |= step.stopped;
    for (const [name, { depth }] of warp.variables) if (depth > step.depth) warp.variables.delete(name);
    for (const { name, values } of step.variables) {
        const earlier = warp.variables.get(name) ?? { depth: step.depth, values: [] };
        warp.variables.delete(name);
        warp.variables.set(name, { depth: earlier.depth, values: new Map([...earlier.values, ...values]) });
    }
    for (const { verb, array, touches } of step.accesses) {
        for (const touch of touches) {
            if (verb === "read") noteRead(state.memory[array], touch);
            else
                state.memory[array].set(touch.cell, {
                    value: touch.value,
                    step: number,
                    thread: LANES * step.warp + touch.lane,
                    atomic: verb === "update",
                });
        }
    }
}

/** A barrier's own step shows the threads as they wait there. @param {Recording} recording @param {number} last */
export function stateAfter(recording, last) {
    /** @type {BlockState} */
    const state = {
        warps: Array.from({ length: Math.ceil(recording.threads / LANES) }, () => ({
            working: -1,
            waiting: 0,
            ended: 0,
            stopped: 0,
            variables: new Map(),
        })),
        memory: recording.arrays.map(() => new Map()),
    };
    recording.steps.slice(0, last + 1).forEach((step, number) => {
        if (step.kind === "line") applyLine(state, step, number);
        if (step.kind === "barrier" && number < last) {
            for (const warp of state.warps) Object.assign(warp, { working: -1, waiting: 0 });
        }
        step.gap?.warps.forEach(([ended, waiting], warp) => {
            Object.assign(state.warps[warp], { ended, waiting, variables: new Map() });
        });
        if (step.gap?.forgets) for (const cells of state.memory) cells.clear();
    });
    return state;
}

/** @param {BlockState} state @param {Step} step @param {number} number @param {number} lane @returns {LaneStatus} */
export function statusOf(state, step, number, lane) {
    const warp = state.warps[number];
    const has = (/** @type {number} */ mask) => (mask >>> lane) & 1;
    if (has(warp.stopped)) return "stopped";
    if (has(warp.waiting)) return "waiting";
    if (step.warp === number && has(step.lanes)) return "working";
    if (has(warp.ended)) return "finished";
    return has(warp.working) ? "working" : "masked";
}
