# Turns Nsight Compute's CSV, which has a row for each metric of each launch, into the records that
# emulator/counters/profiler/records.c writes. `format` is json or csv; `metrics` is KEY=METRIC ...

# "(32, 8, 1)" becomes [32,8,1], or 32x8x1.
function shape(text) {
    gsub(/[() ]/, "", text)
    if (format == "json") return "[" text "]"
    gsub(/,/, "x", text)
    return text
}

function field(key, json, csv) {
    header = header (header ? "," : "") key
    record = record (record ? "," : "") (format == "json" ? "\"" key "\":" json : csv)
}

function finishLaunch(    i, pair, count) {
    header = record = ""
    field("kernel", "\"" kernel "\"", kernel)
    field("grid", grid, grid)
    field("block", block, block)
    for (i = 1; i <= keyCount; i++) {
        split(keys[i], pair, "=")
        count = counts[pair[2]]
        field(pair[1], count == "" ? "null" : count, count)
    }
    field("lines", "[]", "[]")
    if (format == "csv" && !written++) print header
    print (format == "json" ? "{" record "}" : record)
    split("", counts)
}

BEGIN {
    FS = "\",\""
    keyCount = split(metrics, keys, " ")
}

!/^"/ { next }

{ $0 = substr($0, 2, length($0) - 2) }

$1 == "ID" {
    for (i = 1; i <= NF; i++) column[$i] = i
    next
}

{
    if (kernel != "" && $1 != launch) finishLaunch()
    launch = $1
    kernel = $column["Kernel Name"]
    gsub(/[^A-Za-z0-9_:\200-\377]/, "_", kernel)
    grid = shape($column["Grid Size"])
    block = shape($column["Block Size"])
    value = $column["Metric Value"]
    gsub(/[^0-9]/, "", value) # the locale's separators, or n/a
    counts[$column["Metric Name"]] = value
}

END { if (kernel != "") finishLaunch() }
