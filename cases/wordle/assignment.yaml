# yaml-language-server: $schema=../../grader/assignment/schema.json
format: 1
title: Wordle
language: python
python: "3.14"
total: 100
submission:
  file: wordle.py
  reminders:
    SelfAssessmentReflection.pdf: >
      SelfAssessmentReflection.pdf is not in this upload. Remember to hand it in:
      it earns no points here, because a person grades it.
reference: ../../reference/wordle/wordle.py
mistakes: ../../reference/wordle/mistakes.yaml
equivalents: ../../reference/wordle/equivalents.yaml
samples: ../../student_submissions/wordle.yaml
files:
  common5.txt: {words: ../../reference/wordle/common5.txt}
  scrabble5.txt: {words: ../../reference/wordle/scrabble5.txt}

# One small case charges for wording, and one for a test of the student's that stops the program.
ignore: [case, spacing, punctuation, wording, own_tests]
signals:
  ROUND line:
    # A row of a board, such as "Round 1: _____", is not one.
    regex: '^[\W_]*round\W*(\d+)(?![^♥♡_]*(?:[♥♡_] {0,4}){5}[^♥♡_]*$)[\W_]*$'
    loosely: '(?<![a-z])round\W*(\d+)'
  clue:
    # Five marks together, or five with a gap after each. No sixth stands beside them, and no
    # run of letters, as in an alphabet with the used ones blanked.
    regex: '(?<![♥♡_])(?<![a-z_]{8})([♥♡_]{5})(?![♥♡_]|[a-z_]{8})|(?<![♥♡_])(?<![♥♡_] )(?<![♥♡_]  )(?<!(?:[a-z_] ){8})([♥♡_](?: {1,4}[♥♡_]){4})(?! {0,4}[♥♡_]|(?: [a-z_]){8})'
    # Any other line with exactly five marks, or five in a list or a table row.
    loosely: '^[^♥♡_]*([♥♡_])[^♥♡_]*([♥♡_])[^♥♡_]*([♥♡_])[^♥♡_]*([♥♡_])[^♥♡_]*([♥♡_])[^♥♡_]*$|([♥♡_])[][|,;/"'' -]{1,6}([♥♡_])[][|,;/"'' -]{1,6}([♥♡_])[][|,;/"'' -]{1,6}([♥♡_])[][|,;/"'' -]{1,6}([♥♡_])(?![][|,;/"'' -]{1,6}[♥♡_])'
    last_counts: true
    optional: ["♥♥♥♥♥"]
  line that names the word:
    regex: '^\W*(?:yes\W*)?the\W*word\W*was\W*([a-z]{5})\W*$'
    loosely: '(?:was|is|word|answer)\W*(?!was|is\b)([a-z]{5})(?![a-z])'
  winning message:
    regex: 'congratulations\W*you\W*won|^\W*you\W*(?:won|win)\W*$'
    loosely: 'congra|you\W*(?:have\W*|ve\W*)?(?:won|win)'
  losing message:
    regex: 'too\W*bad\W*you\W*lost\W*$|^\W*you\W*lost\W*$'
    loosely: 'too?\W*bad|you\W*(?:have\W*|ve\W*)?(?:lost|loo?se)'

cases:
  - name: wordle.py is there and Python can read it
    rule: {builds: true}
  - group: Games
    cases:
      - include: games.yaml
  - group: Functions
    cases:
      - include: functions.yaml
  - group: Code rules
    visibility: after_published
    # Keeping a rule earns nothing until some of the program works.
    needs_any: Functions
    scaled_by:
      [readFileToList, chooseHiddenWord, isValidWord, updateClueForRightAndWrong,
       updateClueForPartialMatches, updateClueForMismatches, createClue, gameWon, playRound,
       playWordle, main]
    cases:
      - include: rules.yaml
