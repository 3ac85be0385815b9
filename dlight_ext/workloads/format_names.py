"""The names that `--quantization` takes, in words. `--help` reads them without importing TVM."""

from dlight_ext.workloads import STORED

OURS = (
    "qBT_0 or qBT_1, where B is 2, 3, 4, 5, 6 or 8 and T is f16, bf16 or f32 (such as q4f16_1), "
    "q0T, q5T_planar, q6T_planar, q4T_executorch, q5T_executorch, q6T_executorch, q4T_channel, "
    "q8T_channel, q4T_gptq, q4T_gptq_actorder, q4T_gptq_sorted, q4T_mxfp4, q4T_nvfp4, q4T_nf4, "
    "q4T_gguf, q8T_gguf, q4T_gguf_k or q4f16_autoawq"
)
OF_MODELS = (
    f"A quantized checkpoint or a GGUF file has {STORED} by default, which keeps its codes. An "
    "MLC-LLM folder has its own format. Models beyond the Llama family take the names that "
    "`dlight-ext mlc gen_config --help` lists"
)
