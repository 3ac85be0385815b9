"""`python -m dlight_ext.cli` is the same as `dlight-ext`."""

import sys

from dlight_ext.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
