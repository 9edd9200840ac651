# yaml-language-server: $schema=../../grader/assignment/schema.json#/$defs/mistakes_file
format: 1
mistakes:
  - name: a question mark is read as anywhere in the word
    hint: >
      A question mark says two things about its letter. Your program checks that the word has it.
      What does the mark say about this position?
    edits:
      - replace: "anywhere and not here"
        with: "anywhere"
    shown_by: [can_match alone]

  - name: a letter marked with a question mark may also be here
    hint: >
      Finding the letter somewhere else is not enough. A word that has it both here and elsewhere
      would have earned a period in this position.
    edits:
      - replace: "anywhere and not here"
        with: "letter in word[:position] + word[position + 1 :]"
    shown_by: [can_match alone]

  - name: a question mark is read as not here
    hint: >
      A question mark says two things about its letter. Your program checks that it is not in this
      position. What does the mark say about the rest of the word?
    edits:
      - replace: "anywhere and not here"
        with: "not here"
    shown_by: [can_match alone]

  - name: the real game's rule for repeated letters
    hint: >
      This assignment leaves that rule out. Judge each of the five marks alone, whatever the other
      marks say about the same letter.
    edits:
      - replace: "    return all(letter_fits(possible_answer, i, guess[i], letter_matches[i]) for i in range(5))"
        with: |2-
              spare = [mine for mine, yours in zip(possible_answer, guess) if mine != yours]
              marks = ""
              for mine, yours in zip(possible_answer, guess):
                  marks += "." if mine == yours else "?" if yours in spare else "-"
                  if marks[-1] == "?":
                      spare.remove(yours)
              return marks == letter_matches
    shown_by: [can_match alone]

  - name: a dash is checked in one position only
    hint: >
      A dash rules its letter out of the whole word, and not only out of the position where it was
      guessed.
    edits:
      - replace: "return not anywhere"
        with: "return not here"
    shown_by: [can_match alone]

  - name: the last letter is never checked
    hint: >
      A word has five positions. Write down each value that your loop's index takes.
    edits:
      - replace: "range(5)"
        with: "range(4)"
    shown_by: [can_match alone]

  - name: the input is read a line at a time
    hint: >
      A line can hold several words, or none. Read the input as a row of words with any white space
      between them, and line breaks stop mattering.
    edits:
      - replace: "sys.stdin.read().split()"
        with: "sys.stdin.read().splitlines()"
    shown_by: [The handout's example, Several words or guesses on a line, Blank lines]

  - name: the space before the colon is missing
    hint: >
      With no guesses, the handout's line has a space between the word after and the colon. It is
      the same space that stands before a first guess.
    edits:
      - replace: "print(f\"Possible guesses after {', '.join(guesses)}: {len(words)}\")"
        with: "print(f\"Possible guesses after {', '.join(guesses)}\".strip() + f\": {len(words)}\")"
    shown_by: [No words and no guesses]

  - name: only the first guess is used
    hint: >
      A word must fit every guess. Each guess narrows down what the ones before it have left.
    edits:
      - replace: "items[end + 2 :: 2]"
        with: "items[end + 2 :: 2][:1]"
    shown_by: [The handout's example, Ten guesses]

  - name: END is kept as a word
    hint: >
      END only marks where the list stops. Check whether you store a word before or after you look
      at it.
    edits:
      - replace: "items[:end]"
        with: "items[: end + 1]"
    shown_by: [No words and no guesses, Words and no guesses]

  - name: the words come out in another order
    hint: >
      The survivors must be listed in the order in which they were read. Nothing needs sorting.
    edits:
      - replace: "for word in words:\n"
        with: "for word in sorted(words):\n"
    shown_by: [The words keep their order]
