"""A `Grade` as terminal text, Gradescope JSON, HTML or CSV."""
