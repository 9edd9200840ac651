"""Which programs are alike. It is evidence for a person, and never touches a score."""
