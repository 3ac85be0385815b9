#!/bin/sh
# From a Hugging Face model to converted weights and a CUDA library. See docs/mlc-llm.md.
# It needs nvcc, and no GPU.
#
#   MLC_LLM_SOURCE_DIR=~/mlc-llm examples/mlc_cuda.sh [NAME_OR_FOLDER [OUTPUT [CHAT_TEMPLATE]]]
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
# With the GPU in this machine, `--device cuda` alone detects both the GPU and the host.
# O0 leaves out FlashInfer and cuBLAS, which TVM's wheel does not have.
dlight-ext mlc compile "$output/weights" --device nvidia/nvidia-a100 --host "$(uname -m)-linux-gnu" \
    --opt O0 --output "$output/cuda.so"
