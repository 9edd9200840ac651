# yaml-language-server: $schema=../../grader/assignment/schema.json#/$defs/case_file
format: 1
cases:
  - name: The eleven functions have type hints
    points: 4
    rule:
      type_hints:
        functions:
          [readFileToList, chooseHiddenWord, isValidWord, updateClueForRightAndWrong,
           updateClueForPartialMatches, updateClueForMismatches, createClue, gameWon, playRound,
           playWordle, main]
        return_optional: [main]
  - name: mypy finds no error
    points: 3
    rule: {mypy: true}
  - name: The functions call each other as the handout says
    points: 3
    rule:
      calls:
        main: [playWordle]
        playWordle: [readFileToList, chooseHiddenWord, playRound]
        playRound: [isValidWord, createClue, gameWon]
        createClue: [updateClueForRightAndWrong, updateClueForPartialMatches, updateClueForMismatches]
  - name: Each function has a comment
    points: 3
    rule:
      comments: &all_but_main
        [readFileToList, chooseHiddenWord, isValidWord, updateClueForRightAndWrong,
         updateClueForPartialMatches, updateClueForMismatches, createClue, gameWon, playRound,
         playWordle]
  - name: A test function of your own is left in
    points: 2
    rule: {has_test: *all_but_main}
