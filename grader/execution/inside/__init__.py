"""The code that runs in child interpreters.

It imports only the standard library and itself, and never holds an expected result.
"""
