primer_add_program(readOffset SUMMARY "Aligned, offset and strided reads")
primer_add_program(structLayouts SUMMARY "An array of structs against a struct of arrays")
primer_add_program(transposeGlobal SUMMARY "A transpose that reads rows, or columns")
