"""The kernels that a stand-in launched."""

from dataclasses import dataclass, field

# The KV cache launches this once for each layer.
KV_APPEND = "kv_cache_transpose_append"


@dataclass
class Launches:
    """`bytes_written` is to global memory, and None where the device cannot tell."""

    kernels: list[str] = field(default_factory=list)
    bytes_written: int | None = None

    def of_one_layer(self) -> list[str] | None:
        """The middle layer's, from one KV append to the next. None if there is only one layer."""
        append = next((it for it in self.kernels if KV_APPEND in it), None)
        places = [at for at, kernel in enumerate(self.kernels) if kernel == append]
        if len(places) < 2:
            return None
        middle = (len(places) - 1) // 2
        # A layer starts as far before its append as the first one, which follows the embedding.
        lead = max(places[0] - 1, 0)
        return self.kernels[places[middle] - lead : places[middle + 1] - lead]
