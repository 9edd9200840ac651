"""Find where a failing program is at fault, by experiment. Nothing here changes a score."""
