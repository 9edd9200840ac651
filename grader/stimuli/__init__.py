"""The ways to set a program going: each runs it, and gives what it observed to the matchers."""
