import pytest

from dlight_ext.environment import nvidia_driver
from dlight_ext.errors import InputError
from dlight_ext.targets import chip_family, is_adreno, parse_target


@pytest.mark.parametrize(
    ("text", "arch"),
    [
        ("cuda", "sm_80"),
        (" CUDA:SM_90 ", "sm_90"),
        ("cuda:sm_90a", "sm_90a"),
        ("nvidia/nvidia-h100", "sm_90a"),
        ("nvidia/nvidia-t4", "sm_75"),
        ('{"kind": "cuda", "arch": "sm_86"}', "sm_86"),
    ],
)
def test_cuda_spellings(text, arch):
    assert parse_target(text).attrs["arch"] == arch


@pytest.mark.parametrize(("capability", "arch"), [(89, "sm_89"), (90, "sm_90a"), (100, "sm_100")])
def test_plain_cuda_is_the_card_at_hand(capability, arch, monkeypatch):
    monkeypatch.setattr(nvidia_driver, "first_card", lambda: nvidia_driver.Card("", capability, 8))
    assert parse_target("cuda").attrs["arch"] == arch


@pytest.mark.parametrize(
    ("text", "family"),
    [
        *((it, "adreno") for it in ("android", "Android:Adreno", "android:adreno-so")),
        *((it, "adreno") for it in ("android:generic", "windows:adreno_x86")),
        *(
            ("mali:generic", "mali"),
            ("cuda:0", "cuda"),
            ("iphone", "metal"),
            ("opencl:generic", "opencl"),
        ),
    ],
)
def test_mlc_llm_s_spellings(text, family):
    assert chip_family(parse_target(text)) == family


def test_adreno_is_opencl_with_its_key_or_an_android_host():
    android = {"kind": "llvm", "mtriple": "aarch64-linux-android"}
    assert is_adreno(parse_target("Adreno"))
    assert is_adreno(parse_target({"kind": "opencl", "device": "adreno"}))
    assert is_adreno(parse_target({"kind": "opencl", "host": android}))
    assert not is_adreno(parse_target("opencl"))
    assert not is_adreno(parse_target({"kind": "vulkan", "device": "adreno", "host": android}))


def test_mali_is_opencl_with_its_key_or_mlc_llm_s_preset():
    def family(triple):
        return chip_family(
            parse_target({"kind": "opencl", "host": {"kind": "llvm", "mtriple": triple}})
        )

    assert chip_family(parse_target("Mali")) == family("aarch64-linux-gnu") == "mali"
    assert not is_adreno(parse_target("mali")) and family("aarch64-unknown-linux-gnu") == "opencl"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("andreno", "unknown target 'andreno'"),
        ("cuda:90", "unknown target"),
        ("{kind", "not valid JSON"),
        ('{"kind": "nothing"}', "TVM rejects"),
    ],
)
def test_a_bad_target_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_target(text)
