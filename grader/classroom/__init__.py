"""Many submissions: read a class download, grade on every core, and keep the results."""
