import json

import numpy as np
import pytest

from dlight_ext.measure.kit import comparison
from dlight_ext.measure.kit.comparison import Comparison, Run, model_failure
from dlight_ext.measure.kit.results import SIDES

LOGITS = np.random.default_rng(0).standard_normal((3, 50))


def report_of(*pairs):
    """Each pair is both sides' logits at one more length."""
    compared = Comparison(range(1, len(pairs) + 1), decode_tokens=2)
    for length, pair in enumerate(pairs, start=1):
        for side, logits in zip(SIDES, pair, strict=True):
            compared.add_logits(side, length, logits.tolist())
    return compared.report({side: {} for side in SIDES})


def test_an_offset_changes_no_prediction():
    report = report_of((LOGITS, LOGITS + 30))
    assert report["logits"]["difference"] < 1e-12 and report["logits"]["same_top_token"] == 3
    assert model_failure(report) is None


@pytest.mark.parametrize("row", [np.nan, np.inf, 0, LOGITS[0]])
def test_one_bad_position_at_one_length_is_a_disagreement(row):
    ours = LOGITS.copy()
    ours[2] = row
    report = report_of((LOGITS, ours), (LOGITS, LOGITS))
    assert not report["logits"]["agree"] and report["logits"]["difference_by_tokens"]["2"] == 0
    assert model_failure(report) and json.dumps(report, allow_nan=False)


def test_logits_that_say_nothing_do_not_agree():
    assert not report_of((0 * LOGITS, 0 * LOGITS))["logits"]["agree"]
    blamed = model_failure(report_of((np.nan * LOGITS, LOGITS)))
    assert blamed == "stock, at 1 tokens: its logits are not finite"


def test_a_rate_counts_the_time_until_the_device_has_finished(monkeypatch):
    class Queue:
        """A prompt's token takes 1 s and a decoded one 4 s, once somebody waits."""

        def __init__(self):
            self.now, self.queued = 0, []

        def prefill(self, tokens):
            self.queued.append(len(tokens))

        def decode(self, token):
            assert not self.queued
            self.queued.append(4)

        def sync(self):
            self.now += self.queued.pop()

    queue = Queue()
    monkeypatch.setattr(comparison, "perf_counter", lambda: queue.now)
    assert Run.of(range(5), 7, 3).rates(queue) == {"prefill": 1, "decode": 0.25}
