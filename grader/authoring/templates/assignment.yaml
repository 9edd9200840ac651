# yaml-language-server: $schema=schema.json
# The line above gives an editor completion and checking. Every key is in docs/case-format.md.
format: 1
title: ${title}
language: ${language}

submission:
  # The file that students hand in.
  file: ${file}

# The solution. It supplies every expected result that a case leaves out.
reference: ${reference}
# Wrong programs that earn a hint of their own.
mistakes: mistakes.yaml
# These two are read only by verify.
samples: samples.yaml
equivalents: equivalents.yaml

# What the points must add up to.
# total: 10
# Differences in text that are forgiven.
# ignore: [case, spacing, punctuation]
# What one run may use.
# limits: {cpu_seconds: 2, memory_mb: 256}
# Files that the program finds in its folder.
# files: {data.txt: {file: data.txt}}

cases:
  - name: The program builds
    points: ${build_points}
    rule: {builds: true}

  # The first cases are guesses, to be replaced with inputs that your handout allows.
${cases}
  # Feed standard input, and compare the output.
  # - name: Two numbers
  #   points: 2
  #   visibility: after_published
  #   io: {stdin: "3 4\n"}

  # Call a function.
  # - name: add on small numbers
  #   points: 2
  #   call: {function: add, args: [3, 4], returns: 7}

  # One case for each 1.in and 1.out in a folder.
  # - pairs: tests

  # The record command adds dialogues here.
