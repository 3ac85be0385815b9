import pytest

from dlight_ext.measure.kit.results import Measured


@pytest.mark.parametrize(
    ("error", "tolerance", "is_right"),
    [(0.01, 0.02, True), (0.03, 0.02, False), (float("nan"), 0.02, False), (1.0, 1.03, False)],
)
def test_no_tolerance_lets_zeros_or_nan_pass(error, tolerance, is_right):
    measured = Measured()
    measured.judge("stock", error, tolerance)
    assert (measured.failure is None) == is_right
