"""Runs the command in this process, as a user would type it."""

import json

from dlight_ext.cli.main import main


def run(capfd, *arguments):
    """The exit status, standard output and standard error."""
    capfd.readouterr()
    status = main([str(argument) for argument in arguments])
    return status, *capfd.readouterr()


def report_of(capfd, *arguments):
    status, out, err = run(capfd, *arguments, "--json")
    assert status == 0, err
    return json.loads(out)


def refusal_of(capfd, *arguments):
    """The one line that a refused command prints."""
    status, out, err = run(capfd, *arguments)
    assert (status, out) == (2, "")
    (line,) = err.splitlines()
    assert line.startswith("dlight-ext: ")
    return line
