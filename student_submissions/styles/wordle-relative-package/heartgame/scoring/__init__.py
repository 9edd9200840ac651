"""Turns a pair of words into marks."""
