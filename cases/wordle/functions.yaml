# yaml-language-server: $schema=../../grader/assignment/schema.json#/$defs/case_file
format: 1
cases:
  - group: readFileToList
    visibility: after_published
    cases:
      - name: readFileToList reads a file that ends with a newline
        points: 2
        files: {three.txt: "crate\nsweep\nblock\n", one.txt: "chair\n"}
        call:
          function: readFileToList
          examples:
            - {args: {filePath: three.txt}, returns: [crate, sweep, block]}
            - {args: {filePath: one.txt}, returns: [chair]}
            - {args: {filePath: scrabble5.txt}}
      - name: readFileToList reads a file with no newline at its end
        points: 1
        files: {three.txt: "crate\nsweep\nblock"}
        call: {function: readFileToList, args: {filePath: three.txt}, returns: [crate, sweep, block]}

  - group: chooseHiddenWord
    visibility: after_published
    cases:
      - name: chooseHiddenWord can choose every word and no other
        points: 4
        all_of:
          - call:
              function: chooseHiddenWord
              args: {words: &five [mango, quilt, fjord, waltz, nymph]}
              returns_each_of: *five
          - call: {function: chooseHiddenWord, args: {words: [vixen]}, returns_each_of: [vixen]}

  - group: isValidWord
    visibility: after_published
    cases:
      - name: isValidWord looks in the list that it is given
        points: 3
        call:
          function: isValidWord
          examples:
            - {args: {word: crate, validWords: &list [sweep, crate, qzxvk, block]}, returns: true}
            - {args: {word: sweep, validWords: *list}, returns: true}
            - {args: {word: block, validWords: *list}, returns: true}
            - {args: {word: qzxvk, validWords: *list}, returns: true}
            - {args: {word: chair, validWords: *list}, returns: false}
            - {args: {word: craze, validWords: *list}, returns: false}
            - {args: {word: rate, validWords: *list}, returns: false}
            - {args: {word: crates, validWords: *list}, returns: false}
            - {args: {word: "", validWords: *list}, returns: false}
            - {args: {word: crate, validWords: []}, returns: false}

  - group: updateClueForRightAndWrong
    cases:
      - name: updateClueForRightAndWrong on the handout's example
        points: 1
        call:
          function: updateClueForRightAndWrong
          args:
            clue: &undecided ["?", "?", "?", "?", "?"]
            unmatchedHiddenLetters: [b, l, o, c, k]
            unmatchedGuessLetters: [k, "n", o, l, l]
          returns: null
          after: &sorted
            clue: ["?", "_", "♥", "?", "?"]
            unmatchedHiddenLetters: [b, l, "", c, k]
            unmatchedGuessLetters: [k, "n", "", l, l]
      - name: updateClueForRightAndWrong on many pairs of words
        points: 3
        visibility: after_published
        all_of:
          - call:
              function: updateClueForRightAndWrong
              in_place: true
              generate:
                count: 400
                args: &real
                  clue: {value: *undecided}
                  unmatchedHiddenLetters: {word: &common ../../reference/wordle/common5.txt, split: true}
                  unmatchedGuessLetters: {word: *common, split: true}
              # Where a letter's only partners are exact matches, both _ and ? pass.
              mix: true
              alternatives: &early_miss
                - - replace: "present = set(hidden)"
                    with: "present = {mine for mine, yours in zip(hidden, guess) if mine != yours}"
          - call:
              function: updateClueForRightAndWrong
              in_place: true
              generate:
                count: 400
                args: &crowded
                  clue: {value: *undecided}
                  unmatchedHiddenLetters: {text: {letters: abcd, length: 5}, split: true}
                  unmatchedGuessLetters: {text: {letters: abcd, length: 5}, split: true}
              mix: true
              alternatives: *early_miss

  - group: updateClueForPartialMatches
    cases:
      - name: updateClueForPartialMatches on the handout's example
        points: 1
        call:
          function: updateClueForPartialMatches
          args: *sorted
          returns: null
          after:
            clue: ["♡", "_", "♥", "♡", "?"]
            unmatchedHiddenLetters: {$any: [[b, "", "", c, ""], [b, l, "", c, k]]}
            unmatchedGuessLetters: ["", "n", "", "", l]
      - name: updateClueForPartialMatches on many pairs of words
        points: 3
        visibility: after_published
        all_of:
          - call:
              function: updateClueForPartialMatches
              in_place: true
              generate: {count: 400, args: *real, through: updateClueForRightAndWrong}
              # The handout's example crosses off the hidden letters, and its pseudocode does not.
              alternatives: &not_crossed_off
                - - {replace: 'hidden[index] = ""  # Crossed off too.', with: ""}
          - call:
              function: updateClueForPartialMatches
              in_place: true
              generate: {count: 400, args: *crowded, through: updateClueForRightAndWrong}
              alternatives: *not_crossed_off

  - group: updateClueForMismatches
    visibility: after_published
    cases:
      - name: updateClueForMismatches on every clue
        points: 3
        call:
          function: updateClueForMismatches
          in_place: true
          generate:
            args: {clue: {every: {letters: "?_♥♡", length: 5}, split: true}}

  - group: createClue
    cases:
      - name: createClue on the handout's examples
        points: 2
        call:
          function: createClue
          examples:
            - {args: {hiddenWord: crate, guess: sweep}, returns: "__♡__"}
            - {args: {hiddenWord: block, guess: knoll}, returns: "♡_♥♡_"}
      - name: createClue when no letter is repeated
        points: 2
        visibility: after_published
        call:
          function: createClue
          examples:
            - {args: {hiddenWord: chair, guess: chair}, returns: "♥♥♥♥♥"}
            - {args: {hiddenWord: chair, guess: mound}, returns: "_____"}
            - {args: {hiddenWord: chair, guess: crate}, returns: "♥♡♥__"}
            - {args: {hiddenWord: heart, guess: earth}, returns: "♡♡♡♡♡"}
            - {args: {hiddenWord: since, guess: "....."}, returns: "_____"}
      - name: createClue when letters are repeated
        points: 2
        visibility: after_published
        call:
          function: createClue
          examples:
            - {args: {hiddenWord: abide, guess: speed}, returns: "__♡_♡"}
            - {args: {hiddenWord: crate, guess: cocoa}, returns: "♥___♡"}
            - {args: {hiddenWord: crate, guess: eerie}, returns: "__♡_♥"}
            - {args: {hiddenWord: erase, guess: speed}, returns: "♡_♡♡_"}
            - {args: {hiddenWord: level, guess: angle}, returns: "___♡♡"}
            - {args: {hiddenWord: abbey, guess: kebab}, returns: "_♡♥♡♡"}
      - name: createClue on every pattern of equal letters
        points: 5
        visibility: after_published
        call:
          function: createClue
          generate:
            args:
              hiddenWord: {pattern: {length: 5, words: *common}}
              guess: {pattern: {length: 5, words: [*common, ../../reference/wordle/scrabble5.txt]}}

  - group: gameWon
    visibility: after_published
    cases:
      - name: gameWon on every clue
        points: 3
        call:
          function: gameWon
          generate:
            args: {clue: {every: {letters: "♥♡_", length: 5}}}

  # The handout does not say which function prints the clue, so here it may be left out.
  - group: playRound
    visibility: after_published
    files: {common5.txt: {repeat: chair}, scrabble5.txt: "chair\ncrate\nsince\n"}
    cases:
      - name: playRound with the right guess
        points: 1
        session:
          - call: {function: playRound, args: &round [chair, [chair, crate, since]], returns: true}
          - send: chair
          - expect: "♥♥♥♥♥"
      - name: playRound with a wrong guess
        points: 1
        session:
          - call: {function: playRound, args: *round, returns: false}
          - send: crate
          - {expect: "♥♡♥__", optional: true}
      - name: playRound with an invalid guess
        points: 2
        session:
          - call: {function: playRound, args: *round, returns: false}
          - send: chaix
          - {expect: "_____", optional: true}

  - group: playWordle
    visibility: after_published
    files: {common5.txt: {repeat: brown}}
    cases:
      - name: playWordle returns True after a win
        points: 1
        session: [{call: {function: playWordle, returns: true}}, {send: crown}, {send: brown}]
      - name: playWordle returns False after a loss
        points: 1
        session:
          - call: {function: playWordle, returns: false}
          - send: plant
          - send: house
          - send: round
          - send: fight
          - send: black
          - send: crown
      - name: playWordle keeps one hidden word for the whole game
        points: 2
        # Or a stub that returns True would earn this.
        needs_any: [Whole games, playRound]
        hint: >
          The list holds six different words and each was guessed, so the game had to be won.
          Check that the hidden word is chosen once, before the first round.
        files: {common5.txt: {repeat: "brown\ncloud\nfight\nmatch\nplant\nshape"}}
        all_of:
          - call: {function: playWordle, returns: true, stdin: "brown\ncloud\nfight\nmatch\nplant\nshape\n"}
          - call: {function: playWordle, returns: true, stdin: "cloud\nfight\nmatch\nplant\nshape\nbrown\n"}
          - call: {function: playWordle, returns: true, stdin: "fight\nmatch\nplant\nshape\nbrown\ncloud\n"}
          - call: {function: playWordle, returns: true, stdin: "match\nplant\nshape\nbrown\ncloud\nfight\n"}
          - call: {function: playWordle, returns: true, stdin: "plant\nshape\nbrown\ncloud\nfight\nmatch\n"}
          - call: {function: playWordle, returns: true, stdin: "shape\nbrown\ncloud\nfight\nmatch\nplant\n"}

  - name: main plays a game and says how it ended
    points: 2
    visibility: after_published
    files: {common5.txt: {repeat: tiger}}
    # It may end the program, and asking for more input has a case of its own.
    session: [{call: {function: main, dialogue_only: true}}, {send: timer}, {send: tiger}]
