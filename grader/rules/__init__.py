"""Demands on the source code. Each reports the file and line of what breaks it."""
