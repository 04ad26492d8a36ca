judge_layer(source FAST PUBLIC judge_base PRIVATE judge_toml)
judge_embed(judge_source languages.json)
