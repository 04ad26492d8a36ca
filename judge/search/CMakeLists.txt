judge_layer(search PUBLIC judge_inputs judge_run)
judge_embed(judge_search witness/Careful.java)
judge_embed(judge_search witness/careful.py)
judge_embed(judge_search witness/roomy.py)
