# yaml-language-server: $schema=../../grader/assignment/schema.json#/$defs/equivalents_file
format: 1
equivalents:
  - mutant:
      - "updateClueForRightAndWrong: for index in range(len({clue => hidden})):"
      - "updateClueForRightAndWrong: for index in range(len({clue => guess})):"
    reason: All three lists have five items.
  - mutant: 'updateClueForPartialMatches: if letter {!= => >} "" and letter in guess:'
    reason: Every text but the empty one sorts after it.
  - mutant: 'updateClueForPartialMatches: {hidden[index] = "" => pass} # Crossed off too.'
    reason: The handout's example crosses the hidden letter off and its pseudocode does not. Both pass.
  - mutant: "updateClueForMismatches: if mark {== => <=} UNDECIDED:"
    reason: Of the four marks, ? sorts first.
  - mutant: "createClue: clue = [{UNDECIDED => MISS}] * 5"
    reason: The list is local, and each mark that stays undecided becomes a miss anyway.
  - mutant: "createClue: updateClueForRightAndWrong(clue, {hiddenLetters, guessLetters => guessLetters, hiddenLetters})"
    reason: >
      Exact matches are the same both ways. A miss that is marked too early is overwritten by the
      partial matches, so the clue is the same for every pattern of letters.
  - mutant: "gameWon: return clue {== => >=} EXACT * 5"
    reason: No clue of five marks sorts after five full hearts.
  - mutant:
      - 'playRound: guess = input({"Your guess: " => ""})'
      - 'playRound: guess = input({"Your guess: " => "Your guess: X"})'
      - 'playRound: guess = input({"Your guess: " => "Your guess:"})'
    reason: The handout gives no prompt.
  - mutant: 'playRound: guess = {"....." => ".....X"}'
    reason: The stand-in for an invalid guess still matches no letter, and the clue is still _____.
  - mutant:
      - 'top level: if {__name__ == "__main__" => True}:'
      - 'top level: if __name__ {== => <=} "__main__":'
      - 'top level: if __name__ {== => >=} "__main__":'
    reason: Running the file still plays one game, and a file needs no guard against being imported.
