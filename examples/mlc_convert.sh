#!/bin/sh
# From a Hugging Face model to MLC-LLM's weights, in OUTPUT/weights. See docs/mlc-llm.md.
#
#   MLC_LLM_SOURCE_DIR=~/mlc-llm examples/mlc_convert.sh [NAME_OR_FOLDER [OUTPUT [CHAT_TEMPLATE]]]
set -eu
model=${1:-HuggingFaceTB/SmolLM2-135M-Instruct}
output=${2:-dist}
template=${3:-chatml}

if [ ! -d "$model" ]; then
    hf download "$model" --include '*.json' --include '*.safetensors' --include '*.txt' \
        --include tokenizer.model --local-dir "$output/source"
    model=$output/source
fi
dlight-ext mlc gen_config "$model" --quantization q4f16_1 --conv-template "$template" \
    --output "$output/weights"
dlight-ext mlc convert_weight "$model" --quantization q4f16_1 --output "$output/weights"
