"""What MLC-LLM's Python needs to run on the TVM wheel, without MLC-LLM's C++ library.

The adaptations change TVM's modules for the whole process and cannot be undone. So only two kinds
of process call `adapt.import_mlc_llm`: the `dlight-ext mlc` command, and a `worker.Worker`.
"""
