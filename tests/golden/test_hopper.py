"""The wgmma GEMM's source, as it was when last reviewed."""

import os
from pathlib import Path

from tests.golden.test_golden import layer, source_of


def test_the_kernels_are_those_in_the_file():
    func = layer("q4f16_1", 128, n=32768, k=512)()
    source = source_of("cuda:sm_90a", func, {"stream_k": "off"})
    path = Path(__file__).with_name("wgmma.cu")
    if os.environ.get("WRITE_GOLDEN"):
        path.write_text(source)
    assert source.splitlines() == path.read_text().splitlines()
