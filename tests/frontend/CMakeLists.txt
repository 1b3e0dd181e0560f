# Valid code that the rewriter could mistake. nvcc is the judge, and both must give the same answers.
foreach(program lookalikes bothSides sampleHelpers)
  primer_add_program(${program} FOLDER tests/bin)
  primer_test(${program} answers OUT "expectations hold")
endforeach()
