"""An upload, as students really make them, to clean source files."""
