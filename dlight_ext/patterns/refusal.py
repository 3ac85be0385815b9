"""How a matcher or a rule says no."""


class Refusal(Exception):
    """The function is left to stock Dlight. The message tells the user why."""
