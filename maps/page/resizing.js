// Lets threadMap's page change the matrix and the block. No kernel can run here, so these maps are worked
// out from the layouts' arithmetic. A test holds them to the maps that the kernels record.

const MOST_SIDE = 64,
    MOST_CELLS = 96, // as HTML_MOST_CELLS in mapHtml.h
    MOST_THREADS = 1024;
const [nxField, nyField, widthField, heightField] = ["nx", "ny", "width", "height"].map(byId);

// The 1D and the mixed layout lay the same threads out in one row.
function launchFor(rule, nx, ny, [width, height]) {
    const block = rule === RULE_2D ? [width, height, 1] : [width * height, 1, 1];
    return { block, grid: [Math.ceil(nx / block[0]), rule === RULE_1D ? 1 : Math.ceil(ny / block[1]), 1] };
}

function resized(map, nx, ny, shape) {
    const { block, grid } = launchFor(map.rule, nx, ny, shape);
    const covered = [grid[0] * block[0], map.rule === RULE_2D ? grid[1] * block[1] : ny];
    const columns = Math.min(covered[0], nx + 3 + Math.floor(nx / 16), MOST_CELLS),
        rows = Math.min(covered[1], MOST_CELLS),
        steps = [];
    for (let y = 0, last = 0; y < rows; y++)
        for (let x = 0; x < columns; x++) {
            const inGrid = Math.floor(x / block[0]) + (map.rule === RULE_1D ? 0 : Math.floor(y / block[1]) * grid[0]),
                inBlock = (x % block[0]) + (y % block[1]) * block[0];
            let packed = (inGrid * MOST_THREADS + inBlock) * 8 + (x < nx && y < ny ? OWNED : IDLE);
            // An idle thread of the 1D layout never enters its loop, so it has one cell.
            if (map.rule === RULE_1D && x >= nx && y > 0) packed = NONE;
            steps.push(packed - last);
            last = packed;
        }
    const isWhole = columns === covered[0] && rows === covered[1];
    return {
        ...map,
        ...{ block, grid, nx, ny, columns, rows, steps, x: 0, y: 0 },
        title: map.title.replace(/\d+ x \d+/, `${nx} x ${ny}`),
        at: [Math.min(map.at[0], nx - 1), Math.min(map.at[1], ny - 1)],
        windowNote: isWhole ? "" : `The grid goes on to column ${covered[0] - 1}, row ${covered[1] - 1}.`,
    };
}

function showSizes() {
    const map = choices[byId("choice").selectedIndex].maps[0];
    [nxField.value, nyField.value, widthField.value, heightField.value] = [map.nx, map.ny, ...map.block];
}

function resize() {
    const fields = [nxField, nyField, widthField, heightField],
        [nx, ny, ...shape] = fields.map((field) => field.valueAsNumber);
    heightField.setCustomValidity(
        shape[0] * shape[1] > MOST_THREADS ? `A block has at most ${MOST_THREADS} threads.` : "",
    );
    const wrong = fields.find((field) => !field.checkValidity());
    byId("refusal").textContent = wrong ? `${wrong.ariaLabel}: ${wrong.validationMessage}` : "";
    if (wrong) return;
    const label = `${shape.join("x")} (${shape[0] * shape[1]} threads)`;
    for (const choice of choices) choice.maps = choice.maps.map((map) => resized(map, nx, ny, choice.maps[0].block));
    if (!choices.some((choice) => choice.label === label)) {
        choices.push({ label, maps: choices[0].maps.map((map) => resized(map, nx, ny, shape)) });
        add(byId("choice"), "option", label);
    }
    byId("choice").value = label;
    cursor = null;
    draw();
}

showSizes();
for (const field of [nxField, nyField]) field.max = Math.max(MOST_SIDE, field.valueAsNumber);
byId("choice").addEventListener("change", showSizes);
document.querySelector("h1").onchange = resize;
