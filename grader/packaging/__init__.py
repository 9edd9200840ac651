"""The two zips that a course hands out: a bundle for Gradescope, and a kit for students."""
