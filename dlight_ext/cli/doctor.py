"""`dlight-ext doctor`: the state of the installation."""

import argparse
from dataclasses import asdict

from dlight_ext.cli import arguments
from dlight_ext.cli.output import format_table, print_json


def run(args: argparse.Namespace) -> int:
    from dlight_ext.installation.checks import check_installation

    checks = check_installation(arguments.remote(args))
    ok = all(check.status != "problem" for check in checks)
    if args.json:
        print_json({"ok": ok, "checks": [asdict(check) for check in checks]})
    else:
        rows = [(check.name, check.status, check.detail) for check in checks]
        # Details vary too much in length for a rule as wide as the longest.
        lines = format_table(("Check", "Status", "Detail"), rows).splitlines()
        print("\n".join([lines[0], lines[1][:80], *lines[2:]]))
    return 0 if ok else 1
