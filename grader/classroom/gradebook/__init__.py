"""Fill in the instructor's own export of a gradebook."""
