"""For tests that compile whole models, whose time goes mostly to compilers that are not ours."""

from tvm.target import Target

from dlight_ext.devices.hosts import Host
from dlight_ext.options import cache_folder


def empty_model_cache(patch, folder):
    """No library or weights of another test, but the kernels of the same source that it built."""
    folder.mkdir(exist_ok=True)
    for kind in ("cuda", "emulator", "opencl"):
        (cache_folder() / kind).mkdir(parents=True, exist_ok=True)
        (folder / kind).symlink_to((cache_folder() / kind).resolve())
    patch.setenv("DLIGHT_EXT_CACHE", str(folder))


def quick_model_builds(patch, folder):
    """Also, LLVM does not optimise the host's code, which only checks arguments and launches."""
    retarget = Host.retarget

    def unoptimised(host, target):
        target = retarget(host, target)
        return target.with_host(Target({**target.host.export(), "opt-level": 0}))

    empty_model_cache(patch, folder)
    patch.setattr(Host, "retarget", unoptimised)
