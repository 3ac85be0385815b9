"""What `import tvm` runs, through the `tvm.backends` entry point."""

from dlight_ext.pipeline import versions


def autoload() -> None:
    """Put the rules into TVM's and MLC-LLM's pipelines."""
    if versions.unsupported_tvm() is None:
        from dlight_ext.pipeline import mlc_hook

        mlc_hook.install()
