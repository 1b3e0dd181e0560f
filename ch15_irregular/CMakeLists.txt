primer_add_program(sparseProduct SUMMARY "A sparse matrix times a vector: CSR, uneven rows, equal shares")
primer_add_program(graphSearch SUMMARY "Breadth-first search, by levels and with a frontier")
primer_add_program(merge SUMMARY "The merge path, and a sort that is built from it")
primer_add_program(sortTuned SUMMARY "The radix sort with one pass for each digit")
