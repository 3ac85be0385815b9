#!/bin/sh
# `make gpu-kit` puts this beside its folders. It runs them all, the whole model first, and goes on
# after one that fails. Every report, and all that was printed, goes into results/.
cd "$(dirname "$0")" && mkdir -p results || exit

run_all() {
    nvidia-smi
    for folder in model $(ls | grep -vx model); do
        [ -f "$folder/run.py" ] || continue
        echo "== $folder"
        python3 -u "$folder/run.py" --output "results/$folder.json" || echo "FAILED: $folder"
    done
}

run_all 2>&1 | tee results/log.txt
! grep "^FAILED: " results/log.txt
