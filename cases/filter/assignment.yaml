# yaml-language-server: $schema=../../grader/assignment/schema.json
format: 1
title: Wordle filter
language: cpp
total: 100
submission: {file: "*.cpp"}
reference: ../../reference/filter/filter.cpp
mistakes: ../../reference/filter/mistakes.yaml
equivalents: ../../reference/filter/equivalents.yaml
samples: ../../student_submissions/filter.yaml

cases:
  - group: Stage 1
    cases:
      - name: The program builds
        points: 10
        rule: {builds: true}
      - include: stage1.yaml
  - group: Stage 2
    cases:
      - include: stage2.yaml
  - group: Rules
    cases:
      - include: rules.yaml
