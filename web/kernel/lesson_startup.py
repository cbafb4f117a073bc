"""IPython runs this in the pupil's namespace as the kernel starts, so it leaves no name there."""

__import__("output_limits").install()
