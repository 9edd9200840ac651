# yaml-language-server: $schema=../../grader/assignment/schema.json#/$defs/equivalents_file
format: 1
equivalents: []
