"""From a grade to a mark: lateness, attempts and what a person decides. Nothing here runs code."""
