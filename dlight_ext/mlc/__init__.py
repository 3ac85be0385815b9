"""All that knows MLC-LLM, apart from the hook in `pipeline`.

Importing MLC-LLM changes TVM for the whole process. So only two kinds of process call
`adapt.import_mlc_llm`: the `dlight-ext mlc` command, and a `worker.Worker`.
"""
