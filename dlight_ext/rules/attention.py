"""The plan for the attention of TVM's KV cache and of imported models, and each chip's kernels."""

import functools
from collections.abc import Sequence

from dlight_ext import targets
from dlight_ext.gpu.adreno import attention as in_registers
from dlight_ext.gpu.cuda import attention as on_tensor_cores
from dlight_ext.gpu.cuda.chips import SmCount, chip_for
from dlight_ext.gpu.function import size_checks
from dlight_ext.patterns import Attention, DenseAttention, Refusal
from dlight_ext.rules.backend import Request
from dlight_ext.rules.family import Code, Family
from dlight_ext.rules.plan import Plan
from dlight_ext.tir import tirx

# Dense attention never splits its keys, so a few tokens over many keys would leave the chip idle.
# Their scores are smaller than their keys anyway.
_FEW_TOKENS, _FEW_KEYS = 8, 256


class AttentionPlan(Plan):
    """Its rows are a call's tokens, which in a decode are its sequences."""

    def __init__(self, request: Request, attention: Attention) -> None:
        if not request.options.attention:
            raise Refusal("our attention is switched off")
        workload = f"attention {attention.shape}; {attention.format}"
        super().__init__(request, attention, attention.token_count, workload)
        self.attention = attention
        self.usual_rows = (1, 4) if attention.is_decode else (512, 32)
        if isinstance(attention, DenseAttention):
            self._check_dense(attention)

    def _check_dense(self, attention: DenseAttention) -> None:
        tokens, keys = attention.token.size, attention.key.size
        if tokens is not None and tokens < _FEW_TOKENS and (keys is None or keys > _FEW_KEYS):
            raise Refusal(f"its {tokens} tokens are too few to fill the chip")
        types = {str(it.dtype) for it in filter(tirx.is_buffer_var, self.func.params)}
        if "bfloat16" in types and not self.backend.has_bfloat16(self.target):
            raise Refusal("this target has no bfloat16")


class TensorCoreAttention(Family[AttentionPlan, on_tensor_cores.AttentionConfig]):
    takes = Attention

    @functools.cached_property
    def _limits(self) -> tuple:
        plan = self.plan
        return plan.attention, chip_for(plan.target, plan.options), plan.max_threads

    def default(self, max_rows: int | None) -> on_tensor_cores.AttentionConfig | None:
        if self.plan.attention.dtype == "float32":
            return None
        return on_tensor_cores.default_config(*self._limits)

    def candidates(
        self, config: on_tensor_cores.AttentionConfig, max_rows: int | None
    ) -> Sequence[on_tensor_cores.AttentionConfig]:
        return on_tensor_cores.variations(config, *self._limits)

    def code(self, config: on_tensor_cores.AttentionConfig, max_rows: int | None) -> Code:
        attention, chip, _ = self._limits
        sms = SmCount.of(chip, self.plan.options)
        scratch = on_tensor_cores.attention_scratch(attention, config, sms)
        kernels = on_tensor_cores.attention_kernels(attention, config, sms, scratch)
        return Code([*on_tensor_cores.attention_checks(attention), *kernels], scratch)

    def kind(self, config: on_tensor_cores.AttentionConfig) -> str:
        return f"{config.rows}x{config.keys} tiles on tensor cores"


class RegisterAttention(Family[AttentionPlan, in_registers.Config]):
    takes = Attention

    @property
    def _room(self) -> tuple[int, int]:
        return self.plan.max_threads, targets.max_shared_bytes(self.plan.target)

    def default(self, max_rows: int | None) -> in_registers.Config | None:
        lean = self.plan.backend.has_few_registers(self.plan.target)
        return in_registers.default_config(self.plan.attention, *self._room, lean)

    def candidates(
        self, config: in_registers.Config, max_rows: int | None
    ) -> Sequence[in_registers.Config]:
        return in_registers.variations(self.plan.attention, config, *self._room)

    def code(self, config: in_registers.Config, max_rows: int | None) -> Code:
        scratch = in_registers.attention_scratch(self.plan.attention, config)
        return Code(in_registers.attention_kernels(self.plan.attention, config, scratch), scratch)

    def kind(self, config: in_registers.Config) -> str:
        return f"{config.rows}x{config.keys} register tiles"


class Float32Attention(RegisterAttention):
    """The phones' kernel on CUDA, whose tensor cores would round float32 operands."""

    def default(self, max_rows: int | None) -> in_registers.Config | None:
        return super().default(max_rows) if self.plan.attention.dtype == "float32" else None

    def code(self, config: in_registers.Config, max_rows: int | None) -> Code:
        kernels, scratch = super().code(config, max_rows)
        return Code([*size_checks(self.plan.func), *kernels], scratch)
