"""The names of the files that an assignment is kept in."""

from pathlib import Path

MAIN_FILE = "assignment.yaml"
FROZEN_FILE = "assignment.json"
SCHEMA = Path(__file__).with_name("schema.json")
