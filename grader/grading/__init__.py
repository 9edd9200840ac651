"""From an assignment and a submission to a grade: order, prerequisites, score and diagnosis."""
