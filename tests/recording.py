"""Records written by hand, for tests of what a build does with them."""

from dataclasses import replace

from dlight_ext.measure.tuning.jobs import Job
from dlight_ext.options import Options
from dlight_ext.records import add_entries
from dlight_ext.rules.catalog import plan_for
from dlight_ext.targets import parse_target


def job_for(func, target, rows, **options):
    return Job(plan_for(func, parse_target(target), Options(**options)), rows)


def record(path, job, best, **changes):
    """`best` is a name, or a place among stock, the default and the other candidates."""
    name = job.names[best] if isinstance(best, int) else best
    add_entries(path, [replace(job.blank_entry("a GPU", False), best=name, **changes)])
    return name
