# yaml-language-server: $schema=../../grader/assignment/schema.json#/$defs/case_file
# A game that has only `send` steps takes what to expect from the reference.
format: 1
cases:
  - group: Whole games
    cases:
      - name: A game that is won
        points: 3
        files: {common5.txt: {repeat: chair}}
        session: &won
          - expect: "ROUND 1!"
          - send: "crate"
          - expect: "♥♡♥__"
          - expect: "ROUND 2!"
          - send: "chair"
          - expect: "♥♥♥♥♥"
          - expect: "Yes, the word was chair!"
          - expect: "Congratulations, you won!"

      - name: A game that is lost
        points: 3
        files: {common5.txt: {repeat: since}}
        session: &lost
          - expect: "ROUND 1!"
          - send: "block"
          - expect: "___♥_"
          - expect: "ROUND 2!"
          - send: "crate"
          - expect: "♡___♥"
          - expect: "ROUND 3!"
          - send: "chair"
          - expect: "♡__♡_"
          - expect: "ROUND 4!"
          - send: "proud"
          - expect: "_____"
          - expect: "ROUND 5!"
          - send: "spade"
          - expect: "♥___♥"
          - expect: "ROUND 6!"
          - send: "slice"
          - expect: "♥_♡♥♥"
          - expect: "The word was since."
          - expect: "Too bad, you lost."

      - name: A game in which the guess sweep meets crate
        points: 3
        files: {common5.txt: {repeat: crate}}
        session:
          - expect: "ROUND 1!"
          - send: "sweep"
          - expect: "__♡__"
          - expect: "ROUND 2!"
          - send: "crate"
          - expect: "♥♥♥♥♥"
          - expect: "Yes, the word was crate!"
          - expect: "Congratulations, you won!"

      - group: More games
        visibility: after_published
        cases:
          - name: A win in round 1
            points: 1
            files: {common5.txt: {repeat: plant}}
            session: [{send: plant}]
          - name: A win in round 2
            points: 1
            files: {common5.txt: {repeat: house}}
            session: [{send: mouse}, {send: house}]
          - name: A win in round 3
            points: 2
            files: {common5.txt: {repeat: heart}}
            session: [{send: blind}, {send: earth}, {send: heart}]
          - name: A win in round 4
            points: 2
            files: {common5.txt: {repeat: light}}
            session: [{send: round}, {send: fight}, {send: night}, {send: light}]
          - name: A win in round 5
            points: 2
            files: {common5.txt: {repeat: cloud}}
            session: [{send: brave}, {send: coast}, {send: could}, {send: clown}, {send: cloud}]
          - name: A win in round 6
            points: 2
            files: {common5.txt: {repeat: shape}}
            session:
              [{send: shade}, {send: shake}, {send: shame}, {send: share}, {send: shave}, {send: shape}]
          - name: A loss after six near misses
            points: 2
            files: {common5.txt: {repeat: match}}
            session:
              [{send: batch}, {send: patch}, {send: watch}, {send: latch}, {send: batch}, {send: march}]
          - name: Letters repeated in the guess
            points: 2
            files: {common5.txt: {repeat: abide}}
            session: [{send: speed}, {send: eerie}, {send: kebab}, {send: abide}]
          - name: Letters repeated in the hidden word
            points: 2
            files: {common5.txt: {repeat: level}}
            session: [{send: lemon}, {send: angle}, {send: novel}, {send: level}]
          - name: Letters repeated in both words
            points: 2
            files: {common5.txt: {repeat: allow}}
            session: [{send: llama}, {send: lolly}, {send: label}, {send: allow}]
          - name: An invalid guess spends a round
            points: 2
            files: {common5.txt: {repeat: train}}
            session: [{send: trian}, {send: rain}, {send: trains}, {send: ""}, {send: train}]
          - name: A loss by invalid guesses
            points: 2
            # This word shows up a stand-in guess of xxxxx or zzzzz.
            files: {common5.txt: {repeat: zaxes}}
            session:
              [{send: zqqqq}, {send: zaxe}, {send: zaxess}, {send: qaxes}, {send: "12345"}, {send: exazs}]
          - name: Games on the real word lists
            points: 1
            script: real_games.py:clues_fit_the_word
          - name: A rare word is a valid guess
            points: 2
            files: {common5.txt: {repeat: cream}}
            session: [{send: fjeld}, {send: zymic}, {send: xylem}, {send: cream}]

  - group: Details of a game
    cases:
      - name: The messages are worded exactly as in the handout
        points: 2
        ignore: [own_tests]
        all_of:
          - {files: {common5.txt: {repeat: chair}}, session: *won}
          - {files: {common5.txt: {repeat: since}}, session: *lost}

      - name: Your own tests let the game start
        points: 1
        ignore: [case, spacing, punctuation, wording]
        hint: >
          The other games go on past a test of yours that fails. Mend the test, or what it tests, or
          keep the test and take out the line that runs it.
        needs_any: [A game that is won, A game that is lost]
        session: [{expect: "ROUND 1!"}]

      - name: The hidden word can be any word of the list
        points: 1
        visibility: after_published
        needs_any: Whole games
        waived_by: Games on the real word lists
        hint: Choose from the whole of common5.txt, and do not give random a fixed seed.
        script: real_games.py:every_part_of_the_list_is_used

      - name: The hidden word stays hidden
        points: 1
        visibility: after_published
        hint: Printing the hidden word helps while you debug. Take that line out before you hand in.
        # A student's own tests may print from the word list, so only the game itself is heard.
        files: {common5.txt: {repeat: gawky}}
        needs_any: Whole games
        session:
          - call: {function: playWordle, dialogue_only: true}
          - send: crate
          - send: xxxxx
          - send: block
          - send: proud
          - send: since
          - forbid: gawky
          - send: gawky

      - name: The program ends when the game does
        points: 1
        visibility: after_published
        hint: The program plays one game, and asks for nothing after its last message.
        files: {common5.txt: {repeat: brick}}
        all_of:
          - session: [{send: brick}, {end: true}]
          - session:
              - send: plant
              - send: house
              - send: round
              - send: fight
              - send: black
              - send: trick
              - end: true
