primer_add_program(sumArraysTimer SUMMARY "One kernel, timed in four ways")
primer_add_program(transferTime SUMMARY "The copies cost more than the kernel")
primer_add_program(sumArraysPipelined SUMMARY "Hiding the copies with chunks and streams")
primer_add_program(peakPerformance SUMMARY "Peak FLOP/s and bandwidth, worked out and measured")
