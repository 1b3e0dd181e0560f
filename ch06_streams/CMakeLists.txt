primer_add_program(streamOverlap SUMMARY "Four ways to queue the same work, drawn as timelines")
primer_add_program(graphLaunch SUMMARY "What a launch costs, and how a graph lowers it")
