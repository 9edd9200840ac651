"""Tools for whoever writes an assignment: start one, record a case, and test the cases."""
