"""Run untrusted code under limits and say what happened, never what it is worth."""
