# yaml-language-server: $schema=../grader/assignment/schema.json#/$defs/samples_file
# Model-written. A name starts with the kind of mistake, which sets the bounds on its score.
format: 1
samples:
  - name: "correct: the reference"
    score: 100

  - name: "correct: a script that reads with input"
    from: filter-python-beginner/filter.py
    score: 100

  - name: "correct: fileinput and a regex"
    edits:
      - replace: "import sys\n"
        with: |
          import fileinput
          import re
      - replace: "sys.stdin.read().split()"
        with: 're.findall(r"\S+", " ".join(fileinput.input()))'
    score: 100

  - name: "correct: bytes read before any function is defined"
    edits:
      - replace: "import sys\n"
        with: |
          import sys

          DATA = sys.stdin.buffer.read().decode()
      - {replace: "sys.stdin.read().split()", with: "DATA.split()"}
      - {replace: "        print(word)", with: '        sys.stdout.write(word + " \r\n")'}
    score: 100

  - name: "correct: open(0) and an exit status"
    edits:
      - {replace: "sys.stdin.read()", with: "open(0).read()"}
      - replace: |-
          if __name__ == "__main__":
              main()
        with: "sys.exit(main())"
    score: 100

  - name: "wording: no space after the comma"
    from: filter-python-beginner/filter.py
    edits:
      - {replace: '", ".join', with: '",".join'}
    score: 98
    fails: [The output is worded exactly as in the handout]

  - name: "small case: the last character of the input is dropped"
    edits:
      - {replace: "sys.stdin.read()", with: "sys.stdin.read()[:-1]"}
    score: 98
    fails: [No newline at the end of the input]

  - name: "corner: a question mark is read as anywhere"
    edits:
      - {replace: anywhere and not here, with: anywhere}
    score: 87
    fails:
      - A letter marked with a question mark is in the word and not there
      - A repeated letter has no rule of its own
      - can_match alone
    mistakes: [a question mark is read as anywhere in the word]

  - name: "corner: a question mark may also be here"
    edits:
      - {replace: anywhere and not here, with: "letter in word[:position] + word[position + 1 :]"}
    score: 87
    fails:
      - A letter marked with a question mark is in the word and not there
      - A repeated letter has no rule of its own
      - can_match alone
    mistakes: [a letter marked with a question mark may also be here]

  - name: "corner: the real game's rule for repeated letters"
    edits:
      - replace: "    return all(letter_fits(possible_answer, i, guess[i], letter_matches[i]) for i in range(5))"
        with: |2-
              spare = [a for a, b in zip(possible_answer, guess) if a != b]
              marks = ""
              for a, b in zip(possible_answer, guess):
                  marks += "." if a == b else "?" if b in spare else "-"
                  if marks[-1] == "?":
                      spare.remove(b)
              return marks == letter_matches
    score: 91
    fails: [A repeated letter has no rule of its own, can_match alone]
    mistakes: [the real game's rule for repeated letters]

  - name: "other: a dash is checked in one position"
    edits:
      - {replace: return not anywhere, with: return not here}
    score: 58
    fails:
      - can_match passes the handout's five asserts
      - Several words or guesses on a line
      - A repeated letter has no rule of its own
      - "About 2,300 words"
      - "2,999 words"
      - Right answers with no memory error or undefined behaviour
      - can_match alone
    mistakes: [a dash is checked in one position only]

  - name: "corner: the words are sorted"
    from: filter-python-beginner/filter.py
    edits:
      - {replace: "for w in words:", with: "for w in sorted(words):"}
    score: 84
    fails:
      - The words keep their order
      - A repeated letter has no rule of its own
      - "About 2,300 words"
      - "2,999 words"
      - Right answers with no memory error or undefined behaviour
    mistakes: [the words come out in another order]

  - name: "other: only the last guess is used"
    from: filter-python-beginner/filter.py
    edits:
      - {replace: for w in words if can, with: for w in every if can}
      - replace: "tried = []"
        with: |-
          tried = []
          every = words
    score: 85
    fails:
      - Several words or guesses on a line
      - Ten guesses
      - "About 2,300 words"
      - Right answers with no memory error or undefined behaviour

  - name: "other: the last letter is never checked"
    from: filter-python-beginner/filter.py
    edits:
      - {replace: "range(5)", with: "range(4)"}
    score: 68
    fails:
      - can_match passes the handout's five asserts
      - "About 2,300 words"
      - "2,999 words"
      - Right answers with no memory error or undefined behaviour
      - can_match on many words with every set of marks
    mistakes: [the last letter is never checked]

  - name: "nothing: an empty file"
    from: no-work/empty.py
    score: 0
    fails: [Stage 1, Stage 2]

  - name: "nothing: the whole file is sys.exit(0)"
    from: no-work/exits.py
    score: 0
    fails: [Stage 1, Stage 2]

  - name: "correct: lazy package"
    from: styles/filter-python-lazy-package
    score: 100

  - name: "correct: regex unguarded"
    from: styles/filter-python-regex-unguarded
    score: 100
