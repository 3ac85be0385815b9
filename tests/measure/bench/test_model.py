from dlight_ext.decision import Decision
from dlight_ext.measure.bench.model import by_function


def test_kernels_add_up_under_the_name_that_their_function_had():
    decisions = [Decision("f1", "rule", ""), Decision("f11", "rule", ""), Decision("f13", None, "")]
    kernels = {"f12_kernel": 1, "f12_kernel_2": 2, "f111_kernel": 4, "f13_kernel": 8, "g_kernel": 9}
    assert by_function(kernels, decisions) == {"f1": 3, "f11": 4, "f13": 8, "g": 9}
