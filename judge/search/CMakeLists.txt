judge_layer(search PUBLIC judge_inputs judge_run)
judge_embed(judge_search witness/Careful.java)
judge_embed(judge_search witness/careful.py)
judge_embed(judge_search witness/roomy.py)
# Without inlining, GCC 12 warns of the constructor of every std::stop_source.
target_compile_options(judge_search PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
