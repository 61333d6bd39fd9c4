"""The two back ends, each of which turns a Plan into source code."""
