primer_add_program(scanBlock SUMMARY "Running totals: in a warp, in a block, and in three kernels")
primer_add_program(scanTuned SUMMARY "The scan in one pass: tickets, fences, flags and look-back")
primer_add_program(compact SUMMARY "Keeping some elements, in order, with a scan")
primer_add_program(radixSort SUMMARY "Sorting by counting, scanning and moving")
