# yaml-language-server: $schema=../../grader/assignment/schema.json
format: 1
title: Wordle
language: python
python: "3.14"
packages: [colorama==0.4.6, termcolor==3.3.0]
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
    template: "ROUND {n:number}!"
    examples: {"=== Round 2 ===": "2", "round #3": "3", "Round 1: _____": null, "Round over": null}
  clue:
    symbols: {of: "♥♡_", length: 5}
    last_counts: true
    optional: ["♥♥♥♥♥"]
    examples:
      "Your clue: ♥♡♥__": "♥♡♥__"
      "♥ ♡ ♥ _ _": "♥♡♥__"
      "____________": null
      "Left: _____fghijklm": null
  line that names the word:
    template: ["Yes, the word was {word:5 letters}!", "The word was {word:5 letters}."]
    loosely:
      - "was {word:5 letters}"
      - "is {word:5 letters}"
      - "word {word:5 letters}"
      - "answer {word:5 letters}"
    examples: {"The word was CHAIR": chair, "The word was invalid.": null}
  winning message:
    template: ["... Congratulations, you won! ...", "You won!", "You win!"]
    loosely: ["Congra...", "you have won", "you've won"]
    examples: {"*** You win ***": "", "Can you win?": null}
  losing message:
    template: ["... Too bad, you lost.", "You lost."]
    loosely: ["too bad", "to bad", "you lose", "you loose", "you have lost", "you've lost"]
    examples: {"Too bad, you lost!": "", "Too bad, you lost a turn": null}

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
