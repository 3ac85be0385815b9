"""`inspect` in a process of its own, where the emulator has taken the place of NVIDIA's driver."""

import json
import sys

from dlight_ext.devices import cuda
from dlight_ext.measure.inspect.cuda import inspect_shape
from dlight_ext.options import configure
from dlight_ext.targets import parse_target

if __name__ == "__main__":
    if cuda.has_nvidia_driver():
        sys.exit("this TVM loads NVIDIA's driver whatever LD_LIBRARY_PATH says")
    request = json.load(sys.stdin)
    with configure(**{**request["options"], "sm_count": request["sm_count"]}):
        target = parse_target(request["target"])
        subject = request["quantization"], request["shape"], request["kernel"]
        print(json.dumps(inspect_shape(target, *subject)))
