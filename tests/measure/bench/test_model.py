import numpy as np
import pytest

from dlight_ext.measure.bench.model import by_function, compare_logits
from dlight_ext.pipeline.apply import Decision

LOGITS = np.random.default_rng(0).standard_normal((3, 50))


def test_an_offset_changes_no_prediction():
    result = compare_logits(LOGITS, LOGITS + 30)
    assert result["agree"] and result["difference"] < 1e-12 and result["same_top_token"] == 3


@pytest.mark.parametrize("row", [np.nan, np.inf, 0, LOGITS[0]])
def test_one_bad_position_is_a_disagreement(row):
    ours = LOGITS.copy()
    ours[2] = row
    assert not compare_logits(LOGITS, ours)["agree"]


def test_kernels_add_up_under_the_name_that_their_function_had():
    decisions = [Decision("f1", "rule", ""), Decision("f11", "rule", ""), Decision("f13", None, "")]
    kernels = {"f12_kernel": 1, "f12_kernel_2": 2, "f111_kernel": 4, "f13_kernel": 8, "g_kernel": 9}
    assert by_function(kernels, decisions) == {"f1": 3, "f11": 4, "f13": 8, "g": 9}
