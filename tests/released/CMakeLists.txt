# What users wrote against release 1.0. test_exercises.py grades my-exercises/.
primer_add_program(oldLab FOLDER tests/bin)
primer_test(oldLab records RUNS --json OUT "\"grid\":.5,5,1.,\"block\":.8,4,1.,\"n\":561,")
primer_test(oldLab text RUNS "--label mine" OUT "mine.*add, 33 x 17 elements.*verified")
