"""Answers a question on this machine's TPUs, or without one, slowly, in Pallas's interpreter.

python tpu_generate.py HuggingFaceTB/SmolLM2-135M-Instruct "What is the capital of France?"
"""

import sys

from dlight_ext.workloads.chat import open_chat
from dlight_ext.workloads.llama.on_tpu import TpuLlama
from dlight_ext.workloads.model_files import ModelFiles

MOST_TOKENS = 24

files = ModelFiles.locate(sys.argv[1])
chat = open_chat(files, sys.argv[2]) or sys.exit(f"{files.name} has no tokenizer.json")
llama = TpuLlama(files, "q8bf16_channel")
decoder = llama.decoder(len(chat.tokens) + MOST_TOKENS)  # activations="int8" makes it w8a8
llama.load(decoder)

answer = []
decoder.prefill(chat.tokens)
while (
    len(answer) < MOST_TOKENS and (token := int(decoder.logits().argmax())) not in chat.stop_tokens
):
    answer.append(token)
    decoder.decode(token)
print(chat.text(answer))
