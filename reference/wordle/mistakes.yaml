# yaml-language-server: $schema=../../grader/assignment/schema.json#/$defs/mistakes_file
format: 1
mistakes:
  - name: a repeated letter is counted every time
    hint: >
      Each letter of the hidden word can earn only one heart. If the guess has two e's and the word
      has one, only one of them is marked. Asking "is this letter in the word?" cannot tell them
      apart, which is why the handout crosses letters off as they are matched.
    edits:
      - replace: 'return "".join(clue)'
        with: |-
          return "".join(
                  EXACT if letter == hiddenWord[index] else ELSEWHERE if letter in hiddenWord else MISS
                  for index, letter in enumerate(guess)
              )
    shown_by: [createClue]

  - name: a matched guess letter is not crossed off
    hint: >
      Once a guessed letter has earned its ♡, it must not be found again. Trace a word with a
      double letter on paper, and watch which position the second search finds.
    edits: [{replace: 'guess[partner] = ""', with: "pass"}]
    shown_by: [updateClueForPartialMatches on the handout's example]

  - name: the hidden word is always "knoll"
    hint: >
      Fixing the hidden word is handy while you build the game, but the fixed word is still there.
      The word has to come from the list that the function is given.
    edits: [{replace: "return random.choice(words)", with: 'return "knoll"'}]
    shown_by: [chooseHiddenWord, A game that is lost]

  - name: the last word is never chosen
    hint: >
      Your range of positions stops one short. Look up whether the random function that you use
      includes its upper bound.
    edits: [{replace: "random.choice(words)", with: "words[random.randrange(len(words) - 1)]"}]
    shown_by: [chooseHiddenWord]

  - name: the first word is never chosen
    hint: Which position does the first item of a list have? Your range of positions leaves it out.
    edits: [{replace: "random.choice(words)", with: "words[random.randint(1, len(words) - 1)]"}]
    shown_by: [chooseHiddenWord]

  - name: the random position can be past the end
    hint: >
      The last position of a list is one less than its length. Check which values your random
      number can take, for a list of any length.
    edits: [{replace: "random.choice(words)", with: "words[random.randint(0, len(words))]"}]
    shown_by: [chooseHiddenWord]

  - name: each word keeps its newline
    hint: >
      A line that is read from a file ends with an invisible newline character, written \n. A word
      that keeps it has six characters, and never equals what the player types.
    edits: [{replace: "line.strip() for", with: "line for"}]
    shown_by: [readFileToList]

  - name: the last word loses a letter
    hint: >
      The last line of a file need not end with a newline. Removing the last character of every
      line then takes a letter away.
    edits: [{replace: "line.strip() for", with: "line[:-1] for"}]
    shown_by: [readFileToList]

  - name: an empty word is added at the end
    hint: >
      When a file ends with a newline, cutting it at every newline leaves an empty piece after the
      last one. That piece is not a word.
    edits: [{replace: "[line.strip() for line in file]", with: 'file.read().split("\n")'}]
    shown_by: [readFileToList]

  - name: the wrong heart character
    hint: >
      Several characters look like a full heart, and Python takes them for different letters.
      Copy the heart from the handout instead of picking one from an emoji menu.
    edits: [{replace: 'EXACT = "♥"', with: 'EXACT = "❤"'}]
    shown_by: [createClue on the handout's examples, createClue when no letter is repeated]

  - name: an emoji in place of the heart
    hint: >
      The red emoji heart is two characters, and neither is the handout's ♥. Copy the heart from
      the handout.
    edits: [{replace: 'EXACT = "♥"', with: "EXACT = \"❤\uFE0F\""}]
    shown_by: [createClue on the handout's examples, createClue when no letter is repeated]

  - name: the two hearts are swapped
    hint: The full heart is for a letter in its place. The hollow one is for a letter that belongs elsewhere.
    edits:
      - {replace: 'EXACT = "♥"', with: 'EXACT = "♡"'}
      - {replace: 'ELSEWHERE = "♡"', with: 'ELSEWHERE = "♥"'}
    shown_by: [createClue on the handout's examples, createClue when no letter is repeated]

  - name: the hidden word and the guess are swapped
    hint: >
      A clue has one mark for each letter of the guess. Yours describes the letters of the hidden
      word instead. Check the order of the parameters, and of the arguments in each call.
    edits:
      - {replace: "createClue(hiddenWord: str, guess: str)", with: "createClue(guess: str, hiddenWord: str)"}
    shown_by:
      - updateClueForPartialMatches on the handout's example
      - createClue on the handout's examples
      - createClue when no letter is repeated

  - name: the caller's list is left unchanged
    hint: >
      Giving a parameter or a loop variable a new value does not change the list that the caller
      holds. Draw the memory: which list does each name point to?
    edits:
      - replace: "        if mark == UNDECIDED:\n            clue[index] = MISS"
        with: "        if mark == UNDECIDED:\n            mark = MISS"
    shown_by: [updateClueForMismatches]

  - name: a clue with no misses counts as a win
    hint: A guess can hold all the right letters in the wrong order. What must every mark be in a win?
    edits: [{replace: "clue == EXACT * 5", with: "MISS not in clue"}]
    shown_by: [gameWon]

  - name: only the first mark is looked at
    hint: >
      A return inside a loop ends the function on the loop's first pass. A win is certain only
      after all five marks have been seen.
    edits: [{replace: "clue == EXACT * 5", with: "clue[0] == EXACT"}]
    shown_by: [gameWon]

  - name: a round too many
    hint: The player gets six guesses. Write down each value that your loop's counter takes.
    edits: [{replace: "ROUNDS = 6", with: "ROUNDS = 7"}]
    shown_by: [A game that is lost, A loss after six near misses]

  - name: a round too few
    hint: A range stops before its upper bound. Write down each value that your loop's counter takes.
    edits: [{replace: "ROUNDS = 6", with: "ROUNDS = 5"}]
    shown_by: [A game that is lost, A win in round 5, A win in round 6]

  - name: rounds are counted from 0
    hint: Python counts from 0, and players count from 1.
    edits: [{replace: "range(1, ROUNDS + 1)", with: "range(ROUNDS)"}]
    shown_by: [A game that is won, A game that is lost]

  - name: both endings are printed
    hint: A game has one ending. Check that the losing message cannot be reached after a win.
    edits: [{replace: "    else:\n        print(\"Too bad", with: "    print(\"Too bad"}]
    shown_by: [A game that is won, A game that is lost]

  - name: an invalid guess gets no clue
    hint: >
      An invalid guess spends the round like any other, and the player sees the clue of a guess in
      which nothing matches. Do not ask again, and do not leave the round before its clue.
    edits: [{replace: 'guess = "....."', with: "return playRound(hiddenWord, validWords)"}]
    shown_by: [A win in round 2, An invalid guess spends a round]

  - name: an invalid guess is scored like a word
    hint: >
      A guess that is not in the list must tell the player nothing about the hidden word. See what
      the handout puts in its place.
    edits: [{replace: 'guess = "....."', with: 'guess = guess.ljust(5, ".")'}]
    shown_by: [An invalid guess spends a round, playRound with an invalid guess]

  - name: guesses are checked against the short list
    hint: >
      There are two word files, and each has its own job. A valid guess is being treated as an
      invalid one. Which list does each round get?
    edits: [{replace: "playRound(hiddenWord, validWords):", with: "playRound(hiddenWord, commonWords):"}]
    # The visible games alone cannot tell it from a newline on each word.
    shown_by: [A win in round 1, A win in round 2, readFileToList, isValidWord, playRound]

  - name: the hidden word comes from the long list
    hint: >
      There are two word files, and each has its own job. Your clues fit a word that is not in
      common5.txt. Which list is the hidden word chosen from?
    edits: [{replace: "chooseHiddenWord(commonWords)", with: "chooseHiddenWord(validWords)"}]
    shown_by: [A game that is won, A game that is lost, chooseHiddenWord, readFileToList]

  - name: running the file starts no game
    hint: Defining a function does not run it. Which line of your file sets the game going?
    edits: [{replace: "if __name__ == \"__main__\":\n    main()\n", with: ""}]
    shown_by: [A game that is won, createClue on the handout's examples, main plays a game and says how it ended]
