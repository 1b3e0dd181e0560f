// Nsight Compute's CSV has a row for each metric of each launch. A record has a whole launch.
#include "../emulator/base/json.h"
#include "commands.h"
#include "nsight.h"

static const struct {
    const char *key, *metric;
} COUNTS[] = {
    {"load_requests", "l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum"},
    {"load_sectors", "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum"},
    {"store_requests", "l1tex__t_requests_pipe_lsu_mem_global_op_st.sum"},
    {"store_sectors", "l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum"},
    {"shared_load_requests", "smsp__inst_executed_op_shared_ld_pred_on_any.sum"},
    {"shared_load_wavefronts", "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_ld.sum"},
    {"shared_store_requests", "smsp__inst_executed_op_shared_st_pred_on_any.sum"},
    {"shared_store_wavefronts", "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_st.sum"},
};

// Only the emulator has values for these.
static const char *const EMULATORS_KEYS =
    "cost atomics barriers active_percent constant_requests constant_addresses bound reuse";

typedef struct {
    const char *id, *kernel, *grid, *block; // a shape is "32,8,1"
    const char *counts[COUNT_OF(COUNTS)];   // NULL for one that the GPU lacks
} Launch;

const char *recordedMetrics(void)
{
    Strings metrics = {0};
    for (int i = 0; i < COUNT_OF(COUNTS); i++) addString(&metrics, COUNTS[i].metric);
    return joined(metrics, " ");
}

// Every cell is in quotes.
static Strings cellsOf(const char *row)
{
    Strings cells = {0};
    for (const char *end; (end = strstr(row + 1, "\",\"")); row = end + 2)
        addString(&cells, newText("%.*s", (int)(end - row - 1), row + 1));
    addString(&cells, newText("%.*s", (int)strcspn(row + 1, "\""), row + 1));
    return cells;
}

static const char *cellUnder(Strings header, Strings cells, const char *name)
{
    for (int i = 0; i < header.count && i < cells.count; i++)
        if (isSame(header.at[i], name)) return cells.at[i];
    return "";
}

static const char *only(const char *characters, const char *text)
{
    char *kept = newText("%s", text), *end = kept;
    for (; *text; text++)
        if (strchr(characters, *text)) *end++ = *text;
    *end = '\0';
    return kept;
}

static void printJson(const Launch *launch)
{
    fputs("{\"kernel\":", stdout);
    writeJsonString(stdout, launch->kernel);
    printf(",\"grid\":[%s],\"block\":[%s]", launch->grid, launch->block);
    for (int i = 0; i < COUNT_OF(COUNTS); i++)
        printf(",\"%s\":%s", COUNTS[i].key, launch->counts[i] ? launch->counts[i] : "null");
    printf(",\"lines\":[],\"%s\":null}\n", replaced(EMULATORS_KEYS, " ", "\":null,\""));
}

static void printCsv(const Launch *launch)
{
    static bool headerPrinted;
    if (!headerPrinted) {
        fputs("kernel,grid,block", stdout);
        for (int i = 0; i < COUNT_OF(COUNTS); i++) printf(",%s", COUNTS[i].key);
        printf(",lines,%s\n", replaced(EMULATORS_KEYS, " ", ","));
        headerPrinted = true;
    }
    printf(strpbrk(launch->kernel, ",\"") ? "\"%s\"" : "%s", launch->kernel);
    printf(",%s,%s", replaced(launch->grid, ",", "x"), replaced(launch->block, ",", "x"));
    for (int i = 0; i < COUNT_OF(COUNTS); i++)
        printf(",%s", launch->counts[i] ? launch->counts[i] : "");
    printf(",[],%s\n", replaced(only(" ", EMULATORS_KEYS), " ", ","));
}

void printCounterRecords(Strings rows, bool asCsv)
{
    void (*print)(const Launch *) = asCsv ? printCsv : printJson;
    Strings header = {0};
    Launch launch = {0};
    for (int row = 0; row < rows.count; row++) {
        if (*rows.at[row] != '"') continue;
        Strings cells = cellsOf(rows.at[row]);
        if (isSame(cells.at[0], "ID")) {
            header = cells;
            continue;
        }
        if (!launch.id || !isSame(launch.id, cells.at[0])) {
            if (launch.id) print(&launch);
            launch = (Launch){.id = cells.at[0],
                              .kernel = cellUnder(header, cells, "Kernel Name"),
                              .grid = only(DIGITS ",", cellUnder(header, cells, "Grid Size")),
                              .block = only(DIGITS ",", cellUnder(header, cells, "Block Size"))};
        }
        // A count comes with the locale's separators, or as n/a.
        const char *count = only(DIGITS, cellUnder(header, cells, "Metric Value"));
        for (int i = 0; i < COUNT_OF(COUNTS) && *count; i++)
            if (isSame(COUNTS[i].metric, cellUnder(header, cells, "Metric Name")))
                launch.counts[i] = count;
    }
    if (launch.id) print(&launch);
}
