"""What people type gives a value or a named error. Nothing here connects to an address."""

import argparse
from contextlib import suppress
from dataclasses import asdict

import pytest
from hypothesis import strategies as st

from dlight_ext.cli import arguments
from dlight_ext.devices.remote import Remote
from dlight_ext.errors import InputError
from dlight_ext.gpu.cuda.chips import chip_for
from dlight_ext.options import Options
from dlight_ext.targets import is_adreno, parse_target
from dlight_ext.workloads.llama.config import LlamaConfig
from dlight_ext.workloads.model_config import clean_config
from tests.fuzzing.inputs import JSON_VALUES, damaged_text, fuzz
from tests.workloads.tiny_models import CONFIG, LLAMA3_ROPE

SIZES = st.integers(1, 40_000)
TARGETS = ("adreno", "cuda:sm_90a", "nvidia/nvidia-t4", '{"kind": "cuda", "arch": "sm_86"}')
ADRENO = '{"kind": "opencl", "keys": ["adreno"], "max_num_threads": 256, "host": {"kind": "llvm"}}'
TARGET_KEYS = ("kind", "host", "keys", "tag", "device", "arch", "max_num_threads", "from_device")
CONFIG_KEYS = (*CONFIG, "architectures", "head_dim", "rope_scaling", "hidden_act", "text_config")


@fuzz(
    st.tuples(SIZES, SIZES, SIZES),
    st.sampled_from([",", ", ", "x", " X ", "\N{MULTIPLICATION SIGN}", "*", " ", "\t "]),
    st.sampled_from(["{}", "({})", " [ {} ] ", "{}\r\n"]),
)
def test_every_spelling_of_a_shape(sizes, separator, brackets):
    assert arguments.shape(brackets.format(separator.join(map(str, sizes)))) == sizes


@fuzz(damaged_text("4,4096,4096", "(4 x 11008 x 4096)"))
def test_shapes(text):
    with suppress(argparse.ArgumentTypeError):
        sizes = sorted(arguments.shape(text))
        assert sizes[0] > 0 and sizes[-1] * sizes[-2] < 2**31


def check_target(given):
    try:
        target = parse_target(given)
    except InputError:
        return
    again = parse_target(str(target))
    assert (again.kind.name, is_adreno(again)) == (target.kind.name, is_adreno(target))
    assert chip_for(target, Options()).sm_count > 0


@fuzz(damaged_text(*TARGETS, ADRENO))
def test_targets_as_text(text):
    check_target(text)


@fuzz(
    st.sampled_from(["cuda", "opencl", "llvm"]),
    st.dictionaries(st.sampled_from(TARGET_KEYS), JSON_VALUES, max_size=2),
)
def test_targets_as_objects(kind, settings):
    check_target({"kind": kind, **settings})


def test_a_target_that_is_not_utf_8():
    with pytest.raises(InputError, match="unknown target"):
        parse_target("cuda\udcff")


def test_a_target_that_nests_without_end():
    with pytest.raises(InputError, match="not valid JSON"):
        parse_target('{"host":' * 100_000)


@fuzz(damaged_text("127.0.0.1:9090", "[::1]:9190", "phone.invalid:9090"))
def test_rpc_addresses(text):
    try:
        remote = Remote.parse(text)
    except InputError:
        return
    assert Remote.parse(str(remote)) == remote
    assert remote.host.encode("idna"), "the form that the socket module needs"


@fuzz(st.sampled_from(sorted(asdict(Options()))), JSON_VALUES | damaged_text("auto", "On", "108"))
def test_options(name, value):
    try:
        options = Options(**{name: value})
    except InputError as error:
        assert name in str(error)
    else:
        assert Options(**asdict(options)) == options


@fuzz(
    st.dictionaries(st.sampled_from(CONFIG_KEYS), JSON_VALUES, max_size=2),
    st.dictionaries(st.sampled_from(sorted(LLAMA3_ROPE)), JSON_VALUES, max_size=1),
)
def test_model_configs(settings, rope):
    document = {**CONFIG, "rope_scaling": {**LLAMA3_ROPE, **rope}, **settings}
    try:
        config = LlamaConfig.parse(document)
    except InputError:
        return
    assert min(config.layers, config.hidden, config.head_dim, config.vocab, config.context) > 0
    assert LlamaConfig.parse(clean_config(document)) == config
