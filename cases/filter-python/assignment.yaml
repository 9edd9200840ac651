# yaml-language-server: $schema=../../grader/assignment/schema.json
format: 1
title: Wordle filter in Python
language: python
total: 100
python: "3.14"
submission: {file: filter.py}
reference: ../../reference/filter-python/filter.py
mistakes: ../../reference/filter-python/mistakes.yaml
equivalents: ../../reference/filter-python/equivalents.yaml
samples: ../../student_submissions/filter-python.yaml

cases:
  - group: Stage 1
    cases:
      # An empty file is valid Python, and must earn nothing.
      - name: Python can read the program and it has a function
        points: 10
        rule: {min_functions: {count: 1}}
      - include: ../filter/stage1.yaml
  - group: Stage 2
    cases:
      - include: ../filter/stage2.yaml
