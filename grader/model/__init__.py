"""The frozen records and the errors that every other layer shares."""
