"""The dlight-ext command: argument parsing and printing."""
