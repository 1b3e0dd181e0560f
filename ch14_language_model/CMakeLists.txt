primer_add_program(generate SUMMARY "A whole language model, from plain kernels to the speed of the memory")
