#!/bin/sh
# From a Hugging Face model to OUTPUT/android.tar. The arguments are those of mlc_convert.sh.
set -eu
"$(dirname "$0")/mlc_convert.sh" "$@"
output=${2:-dist}

# A phone has little memory for activations and the KV cache, and these two sizes bound both.
dlight-ext mlc compile "$output/weights" --device android:adreno \
    --overrides 'prefill_chunk_size=256;context_window_size=2048' --output "$output/android.tar"
