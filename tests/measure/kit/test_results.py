from dlight_ext.measure.kit.results import Measured, time_sides


def test_right_sides_take_turns_and_a_hopeless_one_runs_once():
    seconds, asked = {"a": 0.011, "b": 0.02, "slow": 1.0}, []
    sides = {name: Measured() for name in seconds} | {"wrong": Measured(failure="it is wrong")}

    def sample(name, calls):
        asked.append((name, calls))
        return seconds[name]

    time_sides(sides, sample, repeats=2, hopeless=3)
    assert asked == [("a", 1), ("b", 1), ("slow", 1), ("a", 5), ("b", 3), ("b", 3), ("a", 5)]
    assert [side.seconds for side in sides.values()] == [[0.011] * 2, [0.02] * 2, [1.0], []]
