from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dlight_ext.gpu.cuda.stream_k import (
    STREAMED_SEGMENTS,
    Costs,
    Partition,
    block_count,
    grouped,
    partial_count,
)

problems = given(tiles=st.integers(1, 300), steps=st.integers(1, 40), sms=st.integers(1, 150))
repeatable = settings(derandomize=True, database=None, deadline=None, max_examples=150)
# Of a tile of 128 by 256 by 128, with float16 partial sums.
TALL = Costs(64 * 1024, 128 * 1024)


def segments(partition):
    """(block, is streamed, tile, first, last), as the kernel walks them."""
    for block in range(partition.blocks):
        for index in range(partition.waves + STREAMED_SEGMENTS):
            tile, first, last = partition.segment(block, index)
            if first < last:
                yield block, index >= partition.waves, tile, first, last


@repeatable
@problems
def test_every_step_is_done_once_and_blocks_differ_by_at_most_one_turn(tiles, steps, sms):
    done, turns = Counter(), [0] * sms
    partition = Partition.of(tiles, steps, sms)
    for block, _, tile, first, last in segments(partition):
        done.update((tile, step) for step in range(first, last))
        turns[block] += last - first + (first == 0)
    assert done == Counter((tile, step) for tile in range(tiles) for step in range(steps))
    # Where a share ends with a tile's extra turn, the next block starts that tile.
    for streamed in range(partition.streamed):
        starter, _ = partition.contributors(streamed)
        if partition._owner(streamed * (steps + 1)) != starter:
            turns[starter - 1] += 1
            turns[starter] -= 1
    assert max(turns) - min(turns) <= 1


@repeatable
@problems
def test_the_fix_up_reads_exactly_the_slots_written_in_the_order_of_k(tiles, steps, sms):
    partition, written = Partition.of(tiles, steps, sms), {}
    for block, is_streamed, tile, first, _ in segments(partition):
        if is_streamed:
            assert partition.partial(block, tile) not in written
            written[partition.partial(block, tile)] = tile, first
    assert all(
        0 <= slot < partial_count(tiles, sms) <= partial_count(None, sms) for slot in written
    )
    read = []
    for streamed in range(partition.streamed):
        tile, (first, last) = partition.tile_of(streamed), partition.contributors(streamed)
        parts = [written[partition.partial(first, tile) + i] for i in range(last - first + 1)]
        assert {part[0] for part in parts} == {tile}
        read += parts
    assert read == sorted(written.values())


@repeatable
@problems
def test_auto_never_streams_at_a_loss_and_misses_little(tiles, steps, sms):
    work, partials = [0] * sms, 0
    for block, is_streamed, _, first, last in segments(Partition.of(tiles, steps, sms)):
        work[block] += last - first
        partials += is_streamed
    fix_up = (TALL.launch + partials * TALL.partial / sms) / TALL.k_tile
    # A block that starts no tile takes one k-tile more, in the time that the others store theirs.
    gain = -(-tiles // sms) * steps - max(work) - fix_up
    streams = block_count("auto", tiles, steps, sms, TALL) != tiles
    assert gain > -1 if streams else gain < 2


def test_llama_3_8b_s_projections_at_512_rows():
    qkv, output = (block_count("auto", 4 * n // 256, 32, 108, TALL) for n in (6144, 4096))
    assert (qkv, output) == (96, 108)


@pytest.mark.parametrize("tiles", [1, 7, 108, 500])
def test_off_streams_nothing(tiles):
    assert Partition.of(tiles, 32, block_count("off", tiles, 32, 108, TALL)).streamed == 0
    assert block_count("on", tiles, 32, 108, TALL) == 108


@pytest.mark.parametrize(("down", "across"), [(1, 5), (3, 1), (8, 16), (21, 7), (64, 112)])
def test_tiles_that_run_together_span_few_rows_and_columns(down, across):
    places = [grouped(tile, down, across, 8) for tile in range(down * across)]
    assert sorted(places) == [(row, column) for row in range(down) for column in range(across)]
    for start in range(0, down // 8 * 8 * across - 108, 108):
        rows, columns = map(set, zip(*places[start : start + 108], strict=True))
        assert len(rows) <= 16 and len(columns) <= 15
