# yaml-language-server: $schema=../../grader/assignment/schema.json#/$defs/case_file
# Shared by filter and filter-python.
format: 1
cases:
  # Keeps a program that does only stage 1 at exactly 40, however many functions it has.
  - name: Stage 2 is started
    ignore: [case, spacing, punctuation]
    hint: Stage 2 earns points once your program reads the words and guesses, and prints something about them.
    io:
      stdin: &example "anvil\nchard\nchase\ncross\nphase\nproud\nspade\nspate\ntrain\nEND\naisle\n?-?-.\nchoir\n-----\n"
      not_stdout: ["", "Possible guesses after : 0"]

  - group: Filtering
    # These judge the count and the words. The rest is charged once, under "The form of the output".
    ignore: [case, spacing, punctuation, wording, chatter]
    signals:
      heading: {regex: '(?:after\b|^\W{0,9}possible).{0,200}?(?<!\d)(\d+)\W{0,9}$'}
      word: {regex: '^[\W\d]{0,9}(?-i:([a-z]{5}))\W{0,9}$'}
    cases:
      - name: The handout's example
        points: 4
        io:
          stdin: *example
          stdout: &answer "Possible guesses after aisle, choir: 2\nspade\nspate\n"

      - group: More filtering
        needs: Stage 2 is started
        visibility: after_published
        cases:
          - name: Words and no guesses
            points: 3
            all_of:
              - io: {stdin: "lemon\nmango\npeach\nEND\n"}
              - io: {stdin: "ended\nEND\n"}
          - name: Guesses and no words
            points: 2
            io: {stdin: "END\ncrate\n--.--\nspoil\n?----\n"}
          - name: No word survives
            points: 4
            all_of:
              - io: {stdin: "lemon\nmango\npeach\nEND\nmelon\n-----\n"}
              - io: {stdin: &dwindling "light\nEND\nmight\n-....\nsound\n-----\nlight\n-----\n"}
          - name: The words keep their order
            points: 4
            # In these three the count is left alone, so that a wrong one does not cost everything.
            signals: &words_only
              heading: {regex: '(?:after\b|^\W{0,9}possible).{0,200}\d\W{0,9}$'}
            io: {stdin: "watch\nbatch\nlunch\nporch\npatch\ncatch\nditch\nlatch\nEND\nmatch\n-....\n"}
          - name: Several words or guesses on a line
            points: 4
            signals: *words_only
            io: {stdin: "light night  sight\nbrown\tfight END might -....\nsound ----- lemon\n-----\n"}
          - name: Blank lines
            points: 3
            signals: *words_only
            io: {stdin: "\nlight\n\nbrown\n\n\nnight\nEND\n\nmight\n\n-....\n\n\n"}
          - name: Ten guesses
            points: 4
            io:
              # Each guess removes one word that no other does.
              stdin: &ten "bills\ndills\nfills\ngills\nhills\nkills\nmills\nnills\npills\nrills\ntills\nwills\nEND\n\
                bills\n-....\ndills\n-....\nfills\n-....\ngills\n-....\nhills\n-....\n\
                kills\n-....\nmills\n-....\npills\n-....\nrills\n-....\ntills\n-....\n"
          - name: A letter marked with a question mark is in the word and not there
            points: 4
            io: {stdin: "about\naroma\nbland\nfloat\nlight\nsalad\nEND\naxxxx\n?----\n"}
          - name: A repeated letter has no rule of its own
            points: 3
            all_of:
              - io: {stdin: "abide\nelate\nchair\nthere\nEND\nsweep\n--??-\n"}
              - io: {stdin: "abide\nelate\nchair\nthere\nEND\nsweep\n--?--\n"}
              - io: {stdin: "crate\ncrack\nEND\ncocoa\n.-?-?\n"}
          - name: About 2,300 words
            points: 5
            io:
              stdin:
                - {word: &words ../../reference/wordle/scrabble5.txt, count: 2315, per_line: 40}
                - "END\nstare\n--.-.\npound\n-----\n"

          - name: No newline at the end of the input
            points: 2
            all_of:
              - io: {stdin: "light\nnight\nbrown\nEND\nmight\n-....\nlemon\n----?"}
              - io: {stdin: "light\nnight\nEND"}
          - name: 2,999 words
            points: 2
            all_of:
              - io: {stdin: [{word: *words, count: 2998}, "zzzzz\nEND\nhouse\n-----\n"]}
              - io: {stdin: [{word: *words, count: 2999}, "END\n"]}
          # Python has no sanitizers, so there these are four more inputs.
          - name: Right answers with no memory error or undefined behaviour
            points: 2
            all_of:
              - io: {stdin: *example, sanitize: true}
              - io: {stdin: *ten, sanitize: true}
              - io: {stdin: "END\n", sanitize: true}
              - io: {stdin: [{word: *words, count: 300}, "END\nhouse\n----.\n"], sanitize: true}

  - group: The form of the output
    needs: The handout's example
    cases:
      - name: The heading names each guess once
        points: 5
        ignore: [case, spacing, wording, chatter]
        signals:
          heading: {regex: '(?:after\b|^\W{0,9}possible.{0,20}for\b)([a-z,\s]{0,200})[^\w,]{0,3}\d+\W{0,9}$'}
        io: {stdin: *example, stdout: *answer}
      - name: The output is worded exactly as in the handout
        points: 2
        waived_by: [No words and no guesses, The heading names each guess once]
        io: {stdin: *example, stdout: *answer}
      - name: Other outputs are worded in the same way
        points: 1
        visibility: after_published
        waived_by:
          - No words and no guesses
          - The heading names each guess once
          - The output is worded exactly as in the handout
          - No word survives
          - Ten guesses
          - Words and no guesses
        all_of:
          - io: {stdin: "light\nbrown\nEND\nmight\n-....\n"}
          - io: {stdin: "lemon\nEND\n"}
          - io: {stdin: *dwindling}
          - io: {stdin: *ten}

  - group: can_match alone
    visibility: after_published
    needs: Stage 2 is started
    cases:
      - name: can_match on each kind of mark
        points: 3
        call:
          function: can_match
          examples:
            - {args: [crate, crate, "....."], returns: true}
            - {args: [crate, grate, "....."], returns: false}
            - {args: [crate, reach, "??.?-"], returns: true}
            - {args: [crate, cloud, "?----"], returns: false}
            - {args: [crate, blind, "?----"], returns: false}
            - {args: [crate, round, "-----"], returns: false}
            - {args: [level, lunch, "?----"], returns: false}
            - {args: [crate, sweep, "--??-"], returns: true}
            - {args: [crate, sweep, "--?--"], returns: false}
            - {args: [crate, cocoa, ".---?"], returns: false}
      - name: can_match on many words with every set of marks
        points: 3
        all_of:
          - call:
              function: can_match
              generate:
                count: 30
                args:
                  possible_answer: {word: &common ../../reference/wordle/common5.txt}
                  guess: {word: *common}
                  letter_matches: &marks {every: {letters: ".?-", length: 5}}
          - call:
              function: can_match
              generate:
                count: 30
                args:
                  possible_answer: &crowded {text: {letters: abcdez, length: 5}}
                  guess: *crowded
                  letter_matches: *marks
