"""For each language: build a program, call its functions, and read facts from its source."""
