"""The kinds of check: what to run, and how to compare what came back."""
