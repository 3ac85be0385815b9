#!/bin/sh
# From a Hugging Face model to OUTPUT/cuda.so, with nvcc and no GPU. The arguments are those of
# mlc_convert.sh.
set -eu
"$(dirname "$0")/mlc_convert.sh" "$@"
output=${2:-dist}

# With the GPU in this machine, `--device cuda` alone detects both the GPU and the host.
dlight-ext mlc compile "$output/weights" --device nvidia/nvidia-a100 \
    --host "$(uname -m)-linux-gnu" --output "$output/cuda.so"
