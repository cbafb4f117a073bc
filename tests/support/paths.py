"""Where the tests find the project's files."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
# Reference answers that are not part of the project. Tests that need them skip without them.
REFERENCE = ROOT.parent / "shared" / "data"
