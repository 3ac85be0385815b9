"""The built-in Llama-family model, which has the weights and the linears of an MLC-LLM build."""
