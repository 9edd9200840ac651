"""Hold one channel of what a program did to what is expected. Nothing here runs anything.

A matcher is a module with `match(expected, got, options)`, which returns a `Finding` or None.
"""
