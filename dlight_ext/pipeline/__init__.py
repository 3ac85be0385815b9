"""The pass that applies the rules, and its hooks into TVM and MLC-LLM."""
