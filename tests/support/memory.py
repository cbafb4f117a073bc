"""A cap on memory, for the code that `run_python` runs on Linux."""

import resource
from contextlib import contextmanager


def bytes_in_use():
    with open("/proc/self/statm") as sizes:
        return int(sizes.read().split()[0]) * resource.getpagesize()


@contextmanager
def memory_to_spare(spare):
    """Lets the process grow by only `spare` bytes."""
    # What the heap has free would add to `spare`, so the ballast takes it first.
    before, ballast = bytes_in_use(), []
    while bytes_in_use() <= before:
        ballast.append(bytes(60_000))
    resource.setrlimit(resource.RLIMIT_AS, (bytes_in_use() + spare, resource.RLIM_INFINITY))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, (resource.RLIM_INFINITY,) * 2)
