# yaml-language-server: $schema=../grader/assignment/schema.json#/$defs/samples_file
format: 1
samples:
  - {name: the reference, score: 100}
