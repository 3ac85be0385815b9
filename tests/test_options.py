import threading

import pytest

import dlight_ext
from dlight_ext.errors import InputError
from dlight_ext.options import Options


def test_defaults(monkeypatch):
    monkeypatch.delenv("DLIGHT_EXT_STRICT")
    assert Options.current() == Options(True, "native", "auto", None, False)


@pytest.mark.parametrize(
    ("on", "off"), [("1", "0"), ("ON", "Off"), ("True", "false "), ("yes", "NO")]
)
def test_switches_in_any_spelling(monkeypatch, on, off):
    for text, meaning in ((on, True), (off, False)):
        monkeypatch.setenv("DLIGHT_EXT", text)
        monkeypatch.setenv("DLIGHT_EXT_STREAM_K", text)
        assert Options.current().enabled is meaning
        assert Options.current().stream_k == ("on" if meaning else "off")


@pytest.mark.parametrize(
    ("variable", "value", "accepted"),
    [
        ("DLIGHT_EXT", "maybe", "on/off"),
        ("DLIGHT_EXT_STRICT", "2", "0/1"),
        ("DLIGHT_EXT_ACTIVATIONS", "int4", "native or int8"),
        ("DLIGHT_EXT_STREAM_K", "always", "auto"),
        ("DLIGHT_EXT_SM_COUNT", "0", "whole number"),
        ("DLIGHT_EXT_SM_COUNT", "1.5", "whole number"),
    ],
)
def test_a_bad_variable_is_named_with_what_it_accepts(monkeypatch, variable, value, accepted):
    monkeypatch.setenv(variable, value)
    with pytest.raises(InputError, match=f"{variable}='{value}'.*{accepted}"):
        Options.current()


def test_a_bad_argument_is_refused_at_once():
    with pytest.raises(InputError, match="unknown option 'streamk'"):
        dlight_ext.ApplyRules(streamk="on")
    with pytest.raises(InputError, match="activations='int4'"):
        dlight_ext.ApplyRules(activations="int4")


def test_arguments_win_over_configure_which_wins_over_the_environment(monkeypatch):
    monkeypatch.setenv("DLIGHT_EXT_SM_COUNT", "1")
    with dlight_ext.configure(sm_count=2):
        with dlight_ext.configure(stream_k="on") as options:
            assert (options.sm_count, options.stream_k) == (2, "on")
            assert Options.current(sm_count=3).sm_count == 3
        assert Options.current().stream_k == "auto"
    assert Options.current().sm_count == 1


def test_configure_does_not_reach_other_threads():
    seen = []
    with dlight_ext.configure(enabled=False):
        thread = threading.Thread(target=lambda: seen.append(Options.current().enabled))
        thread.start()
        thread.join()
    assert seen == [True]


def test_another_process_gets_the_same_options_from_their_variables(monkeypatch):
    for options in (Options(), Options(enabled=False, sm_count=7, records="a b", stream_k="on")):
        for name, value in options.as_variables().items():
            monkeypatch.setenv(name, value)
        assert Options.current() == options
