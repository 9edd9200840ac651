"""YAML to records. An author's mistake is reported here, before anything runs."""
