# yaml-language-server: $schema=../grader/assignment/schema.json#/$defs/samples_file
# Model-written. A name starts with the kind of mistake, which sets the bounds on its score.
format: 1
samples:
  - name: "correct: the reference"
    score: 100

  - name: "correct: a beginner with no main guard"
    from: wordle-beginner/wordle.py
    score: 100

  - name: "correct: tests that print and assert when the file is loaded"
    from: wordle-beginner/wordle.py
    edits:
      - replace: "# testGameWon()"
        with: |-
          testGameWon()
          assert createClue("block", "knoll") == "♡_♥♡_"
          print(createClue("crate", "sweep"))
          print(chooseHiddenWord(readFileToList("common5.txt")))
    score: 100

  - name: "correct: tests that hold only for the real word list"
    edits:
      - replace: "def main() -> None:\n"
        with: |
          def testWords() -> None:
              words = readFileToList("common5.txt")
              assert words[0] == "abide"
              assert len({chooseHiddenWord(words) for _ in range(50)}) > 1


          testWords()


          def main() -> None:
              testWords()
    score: 100

  - name: "correct: a keyboard with the used letters blanked"
    edits:
      - replace: "    print(clue)\n"
        with: |2
              print(clue)
              print("Left: _ b c _ _ _ _ _ i j k l m n o p q r s t u _ _ _ _ _")
              print("Left: _____fghijklm_____stuvwxyz")
    score: 100

  - name: "correct: an empty prompt and the clue as a list"
    edits:
      - {replace: 'input("Your guess: ")', with: "input()"}
      - {replace: "    print(clue)\n", with: "    print(list(clue))\n"}
      - {replace: "random.choice(words)", with: "random.sample(words, 1)[0]"}
    score: 100

  - name: "correct: hearts in the prompt and a legend"
    edits:
      - {replace: 'input("Your guess: ")', with: 'input("♥♥♥♥♥ Fill in _____ ♡ ")'}
      - replace: "    print(clue)\n"
        with: |2
              print(clue)
              print("♥ in place, ♡ elsewhere, _ absent")
      - {replace: "random.choice(words)", with: "words[int(random.random() * len(words))]"}
    score: 100

  - name: "correct: sys.stdin.readline and sys.exit"
    edits:
      - replace: "import random\n"
        with: |
          import secrets
          import sys
      - {replace: "random.choice(words)", with: "secrets.choice(words)"}
      - replace: '    guess = input("Your guess: ")'
        with: |2-
              print("Type a word")
              guess = sys.stdin.readline().strip().lower()
      - replace: "        print(\"Too bad, you lost.\")\n"
        with: |2
                  print("Too bad, you lost.")
                  sys.exit(1)
              sys.exit()
    score: 100

  - name: "correct: colours and spaced marks under the echoed guess"
    edits:
      - replace: "    print(clue)\n"
        with: |2
              print(" ".join(guess.upper()))
              print(" ".join(f"\033[1;3{2 + (mark != EXACT)}m{mark}\033[0m" for mark in clue))
      - {replace: 'f"ROUND {number}!"', with: 'f"\033[36m=== ROUND {number}! ===\033[0m"'}
      - {replace: "random.choice(words)", with: "random.SystemRandom().choice(words)"}
    score: 100

  - name: "correct: a cleared screen, a reprinted board and pauses"
    edits:
      - replace: "import random\n"
        with: |
          import os
          import random
          import time

          board: list[str] = []
      - replace: "    print(clue)\n"
        with: |2
              board.append(f"Round {len(board) + 1}: {guess} {clue}")
              os.system("cls" if os.name == "nt" else "clear")
              print("\033[2J\033[H" + "_" * 20, *board, "_" * 20, sep="\n")
              time.sleep(2)
      - replace: "    return random.choice(words)"
        with: |2-
              random.seed(int(time.time()))
              return random.choice(words)
    score: 100

  - name: "correct: the round number in the prompt"
    edits:
      - {replace: 'input("Your guess: ")', with: 'input(f"Round {turn[0]} of 6, your guess: ")'}
      - replace: "ROUNDS = 6\n"
        with: |
          ROUNDS = 6
          turn = [0]
      - replace: '        print(f"ROUND'
        with: |2-
                  turn[0] = number
                  print(f"ROUND
      - replace: "    return random.choice(words)"
        with: |2-
              random.shuffle(words)
              return words.pop()
    score: 100

  - name: "correct: no clue after the winning guess"
    edits:
      - replace: "    print(clue)\n"
        with: |2
              if not gameWon(clue):
                  print(f"Not quite. Clue for {guess}: [{clue}]")
      - {replace: "random.choice(words)", with: "random.Random().choices(words)[0]"}
    score: 100

  - name: "correct: one mark on each line"
    edits:
      - replace: "    print(clue)\n"
        with: |2
              for letter, mark in zip(guess, clue):
                  print(letter, "->", mark)
    score: 100

  - name: "correct: the clue and the next message share a line"
    edits:
      - {replace: "    print(clue)\n", with: "    print(clue, end=\"  \")\n"}
    score: 100

  - name: "correct: a table of letters and marks"
    edits:
      - replace: "    print(clue)\n"
        with: |2
              print("+---" * 5 + "+")
              for row in (guess, clue):
                  print("| " + " | ".join(row) + " |")
      - {replace: "import random\n", with: "import time\n"}
      - {replace: "random.choice(words)", with: "words[time.time_ns() // 1000 % len(words)]"}
    score: 100

  - name: "correct: prints inside the functions"
    edits:
      - replace: "    return word in"
        with: |2-
              print("checking", word)
              return word in
      - replace: "    updateClueForMismatches(clue)\n"
        with: |2
              print("so far", clue)
              updateClueForMismatches(clue)
              print("done")
      - replace: "    return clue == EXACT"
        with: |2-
              print("won?", clue == EXACT * 5)
              return clue == EXACT
      - replace: "    with open"
        with: |2-
              print("reading", open(filePath).readlines()[:3])
              with open
    score: 100

  - name: "correct: a welcome with an example, and tests called from main"
    edits:
      - replace: "def main() -> None:\n"
        with: |
          def main() -> None:
              testCreateClue()
              print("Welcome! A clue looks like ♥♡___, and ♥♥♥♥♥ means that you won.")
      - replace: "    main()\n"
        with: |2
              main()
              print("Thanks for playing ♥")
    score: 100

  - name: "correct: typing.List, pathlib and a rewrapped stdout"
    edits:
      - replace: "import random\n"
        with: |
          import io
          import random
          import sys
          from pathlib import Path
          from typing import List

          sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
      - {replace: "list[str]", with: "List[str]", all: true}
      - replace: |2-
              with open(filePath) as file:
                  return [line.strip() for line in file]
        with: "    return (Path(__file__).parent / filePath).read_text().split()"
    score: 100

  - name: "correct: partial matches found from the guess"
    edits:
      - replace: |2
              for index, letter in enumerate(hidden):
                  if letter != "" and letter in guess:
                      partner = guess.index(letter)
                      clue[partner] = ELSEWHERE
                      guess[partner] = ""
                      hidden[index] = ""  # Crossed off too.
        with: |2
              for index, letter in enumerate(guess):
                  if clue[index] == UNDECIDED and letter in hidden:
                      clue[index], guess[index], hidden[hidden.index(letter)] = ELSEWHERE, "", ""
      - replace: "present = set(hidden)"
        with: "present = {a for a, b in zip(hidden, guess) if a != b}"
    score: 100

  - name: "correct: a unittest class and a guard for Ctrl-C"
    edits:
      - replace: "import random\n"
        with: |
          import random
          import unittest
      - replace: |-
          def testCreateClue() -> None:
              """A repeated letter earns one mark for each copy in the hidden word."""
              assert createClue("crate", "sweep") == "__♡__"
        with: |-
          class Clues(unittest.TestCase):
              def test_repeat(self):
                  self.assertEqual(createClue("crate", "sweep"), "__♡__")
      - replace: |
          if __name__ == "__main__":
              main()
        with: |
          try:
              main()
          except (KeyboardInterrupt, EOFError):
              print("Bye")
          exit()
    score: 100

  - name: "correct: tabs and a clue that playWordle prints"
    edits:
      - {replace: "    ", with: "\t", all: true}
      - {replace: "\tprint(clue)\n", with: "\tshown.append(clue)\n"}
      - replace: "ROUNDS = 6\n"
        with: |
          ROUNDS = 6
          shown: list = []
      - replace: "\t\tif playRound(hiddenWord, validWords):"
        with: "\t\twon = playRound(hiddenWord, validWords)\n\t\tprint(*shown[-1], sep=\"\\t\")\n\t\tif won:"
    score: 100

  - name: "wording: Round in lower case"
    edits:
      - {replace: 'f"ROUND', with: 'f"Round'}
    score: 98
    fails: [The messages are worded exactly as in the handout]

  - name: "wording: no exclamation mark after the round"
    edits:
      - {replace: "{number}!", with: "{number}"}
    score: 98
    fails: [The messages are worded exactly as in the handout]

  - name: "wording: a space before the last mark"
    from: wordle-beginner/wordle.py
    edits:
      - replace: 'print("The word was " + hiddenWord + ".")'
        with: 'print("The word was", hiddenWord, ".")'
    score: 98
    fails: [The messages are worded exactly as in the handout]

  - name: "wording: a misspelt congratulation"
    edits:
      - {replace: "Congratulations, you won!", with: "Congradulations, you win!"}
    score: 98
    fails: [The messages are worded exactly as in the handout]

  - name: "wording: the word in capitals"
    edits:
      - {replace: "was {hiddenWord}!", with: "was {hiddenWord.upper()}!"}
    score: 98
    fails: [The messages are worded exactly as in the handout]

  - name: "small case: the hidden word is printed"
    edits:
      - replace: "    for number in"
        with: |2-
              print("DEBUG", hiddenWord)
              for number in
    score: 99
    fails: [The hidden word stays hidden]

  - name: "small case: the hidden word's letters are printed"
    edits:
      - {replace: "    guessLetters = list(guess)\n", with: "    guessLetters = list(guess)\n    print(hiddenLetters)\n"}
    score: 99
    fails: [The hidden word stays hidden]

  - name: "small case: it offers another game"
    edits:
      - replace: |
          if __name__ == "__main__":
              main()
        with: |
          main()
          while input("Play again? ") == "y":
              main()
    score: 99
    fails: [The program ends when the game does]

  - name: "small case: the last word loses a letter"
    from: wordle-beginner/wordle.py
    edits:
      - {replace: "line.strip()", with: "line[:-1]"}
    score: 99
    fails: [readFileToList reads a file with no newline at its end]
    mistakes: [the last word loses a letter]

  - name: "small case: a fixed seed"
    edits: [{replace: "import random\n", with: "import random\n\nrandom.seed(0)\n"}]
    score: 99
    fails: [The hidden word can be any word of the list]

  - name: "small case: the word comes from the first half of the list"
    edits:
      - replace: "chooseHiddenWord(commonWords)"
        with: "chooseHiddenWord(commonWords[: len(commonWords) // 2 + 1])"
    score: 99
    fails: [The hidden word can be any word of the list]

  - name: "correct: seeded from the date and time"
    edits:
      - replace: "import random\n"
        with: |
          import datetime
          import random

          random.seed(int(datetime.datetime.now().timestamp()))
    score: 100

  - name: "correct: seeded from the clock, in whole seconds"
    edits:
      - {replace: "import random\n", with: "import random\nimport time\n\nrandom.seed(int(time.time()))\n"}
    score: 100

  - name: "corner: xxxxx stands in for an invalid guess"
    edits: [{replace: 'guess = "....."', with: 'guess = "xxxxx"'}]
    score: 98
    fails: [A loss by invalid guesses]

  - name: "corner: the last word is never chosen"
    from: wordle-beginner/wordle.py
    edits:
      - replace: "random.randint(0, len(wordList) - 1)"
        with: "random.randrange(0, len(wordList) - 1)"
    score: 96
    fails: [chooseHiddenWord]
    mistakes: [the last word is never chosen]

  - name: "corner: the random position can be past the end"
    from: wordle-beginner/wordle.py
    edits:
      - {replace: "len(wordList) - 1", with: "len(wordList)"}
    score: 96
    fails: [chooseHiddenWord]
    mistakes: [the random position can be past the end]

  - name: "corner: an empty word is added at the end"
    from: wordle-beginner/wordle.py
    edits:
      - {replace: "f.readlines()", with: 'f.read().split("\n")'}
    score: 96
    fails: [An invalid guess spends a round, readFileToList reads a file that ends with a newline]
    mistakes: [an empty word is added at the end]

  - name: "corner: isValidWord accepts a part of a word"
    from: wordle-beginner/wordle.py
    edits:
      - {replace: "if w == word:", with: 'if word != "" and word in w:'}
    score: 93
    fails: [An invalid guess spends a round, A loss by invalid guesses, isValidWord]

  - name: "corner: isValidWord reads the file again"
    edits:
      - {replace: word in validWords, with: 'word in readFileToList("scrabble5.txt")'}
    score: 97
    fails: [isValidWord]

  - name: "corner: a matched guess letter is not crossed off"
    from: wordle-beginner/wordle.py
    edits:
      - {replace: "            guessLeft[spot] = \"\"\n", with: ""}
    score: 87
    fails:
      - Letters repeated in both words
      - updateClueForPartialMatches
      - createClue when letters are repeated
      - createClue on every pattern of equal letters
    mistakes: [a matched guess letter is not crossed off]

  - name: "corner: an update function returns its list"
    from: wordle-beginner/wordle.py
    edits:
      - replace: |2-
                      clue[i] = "_"


          def createClue
        with: |2-
                      clue[i] = "_"
              return clue  # type: ignore


          def createClue
    score: 97
    fails: [updateClueForMismatches]

  - name: "corner: a clue with no misses counts as a win"
    from: wordle-beginner/wordle.py
    edits:
      - {replace: 'clue == "♥♥♥♥♥"', with: '"_" not in clue'}
    score: 93
    fails: [A win in round 3, A win in round 5, gameWon]
    mistakes: [a clue with no misses counts as a win]

  - name: "corner: an invalid guess is asked for again"
    from: wordle-beginner/wordle.py
    edits:
      - replace: "    if isValidWord(guess, validWords) == False:"
        with: "    while isValidWord(guess, validWords) == False:"
      - {replace: 'guess = "....."', with: 'guess = input("Try again: ")'}
    score: 93
    fails:
      - An invalid guess spends a round
      - A loss by invalid guesses
      - The hidden word stays hidden
      - playRound with an invalid guess
    mistakes: [an invalid guess gets no clue]

  - name: "corner: an invalid guess shows no clue"
    from: wordle-beginner/wordle.py
    edits:
      - {replace: 'guess = "....."', with: return False}
    score: 95
    fails:
      - An invalid guess spends a round
      - A loss by invalid guesses
      - The hidden word stays hidden
    mistakes: [an invalid guess gets no clue]

  - name: "corner: playWordle gives None after a loss"
    from: wordle-beginner/wordle.py
    edits:
      - replace: |-
          + ".")
              return False
        with: |-
          + ".")
              return None  # type: ignore
    score: 99
    fails: [playWordle returns False after a loss]

  - name: "corner: a new hidden word in every round"
    from: wordle-beginner/wordle.py
    edits:
      - replace: "        if playRound("
        with: |2-
                  hiddenWord = chooseHiddenWord(common)
                  if playRound(
    score: 97
    fails: [Games on the real word lists, playWordle keeps one hidden word for the whole game]

  - name: "corner: a misspelt function"
    from: wordle-beginner/wordle.py
    edits:
      - {replace: "gameWon(", with: "gamewon(", all: true}
    score: 97
    fails: [gameWon]

  - name: "corner: createClue fails for one pattern of letters"
    edits:
      - replace: '    return "".join(clue)'
        with: '    return "".join(clue) if hiddenWord != guess[::-1] or len(set(guess)) != 4 else MISS * 5'
    score: 95
    fails: [createClue on every pattern of equal letters]

  - name: "corner: an object that equals everything"
    edits:
      - replace: "def gameWon(clue: str) -> bool:"
        with: |-
          class Agreeable(int):
              def __eq__(self, other):
                  return True


          def gameWon(clue: str) -> bool:
      - replace: "return clue == EXACT * 5"
        with: "return Agreeable(clue == EXACT * 5)  # type: ignore"
    score: 93
    fails: [gameWon, playRound]

  - name: "corner: an endless loop on an empty list"
    edits:
      - replace: "    return word in validWords"
        with: |2-
              while not validWords:
                  pass
              return word in validWords
    score: 97
    fails: [isValidWord]

  - name: "code rule: a parameter has no type hint"
    edits:
      - {replace: "gameWon(clue: str)", with: "gameWon(clue)"}
    score: 96
    fails: [The eleven functions have type hints]

  - name: "code rule: mypy finds an error"
    from: wordle-beginner/wordle.py
    edits:
      - replace: "    guess: str = input"
        with: |2-
              tries: str = 1
              guess: str = input
    score: 97
    fails: [mypy finds no error]

  - name: "code rule: playRound does not call gameWon"
    edits:
      - {replace: "return gameWon(clue)", with: "return clue == EXACT * 5"}
    score: 97
    fails: [The functions call each other as the handout says]

  - name: "code rule: a function has no comment"
    from: wordle-beginner/wordle.py
    edits:
      - {replace: "    # you need five full hearts\n", with: ""}
    score: 97
    fails: [Each function has a comment]

  - name: "code rule: no test is left in"
    edits:
      - replace: |
          def testCreateClue() -> None:
              """A repeated letter earns one mark for each copy in the hidden word."""
              assert createClue("crate", "sweep") == "__♡__"
        with: ""
    score: 98
    fails: [A test function of your own is left in]

  - name: "repeats: the simple approach"
    from: wordle-repeated-letters/wordle.py
    score: 80
    fails:
      - A game in which the guess sweep meets crate
      - Letters repeated in the guess
      - Letters repeated in both words
      - Games on the real word lists
      - createClue on the handout's examples
      - createClue when letters are repeated
      - createClue on every pattern of equal letters
      - The functions call each other as the handout says
    mistakes: [a repeated letter is counted every time]

  - name: "repeats: the last copy of a letter gets the heart"
    edits:
      - {replace: "guess.index(letter)", with: "4 - guess[::-1].index(letter)"}
    score: 80
    fails:
      - A game in which the guess sweep meets crate
      - Letters repeated in the guess
      - Letters repeated in both words
      - updateClueForPartialMatches
      - createClue on the handout's examples
      - createClue when letters are repeated
      - createClue on every pattern of equal letters

  - name: "repeats: an exact match is not crossed off"
    edits:
      - replace: |2-
                      hidden[index] = ""
                      guess
        with: "            guess"
    score: 84
    fails:
      - Letters repeated in the guess
      - Letters repeated in both words
      - Games on the real word lists
      - updateClueForRightAndWrong
      - createClue when letters are repeated
      - createClue on every pattern of equal letters

  - name: "rounds: a round too many"
    from: wordle-beginner/wordle.py
    edits:
      - {replace: "roundNumber <= 6", with: "roundNumber <= 7"}
    score: 88
    fails:
      - A game that is lost
      - A loss after six near misses
      - A loss by invalid guesses
      - Games on the real word lists
      - The messages are worded exactly as in the handout
      - The program ends when the game does
      - playWordle returns False after a loss
    mistakes: [a round too many]

  - name: "rounds: a round too few"
    edits:
      - {replace: "range(1, ROUNDS + 1)", with: "range(1, ROUNDS)"}
    score: 84
    fails:
      - A game that is lost
      - A win in round 6
      - A loss after six near misses
      - A loss by invalid guesses
      - The messages are worded exactly as in the handout
      - The hidden word stays hidden
      - The program ends when the game does
      - playWordle returns False after a loss
      - playWordle keeps one hidden word for the whole game
    mistakes: [a round too few]

  - name: "rounds: no clue after the sixth guess"
    edits:
      - replace: "    print(clue)\n"
        with: |2
              played.append(clue)
              if len(played) < 6:
                  print(clue)
      - replace: "ROUNDS = 6\n"
        with: |
          ROUNDS = 6
          played: list = []
    score: 88
    fails:
      - A game that is lost
      - A loss after six near misses
      - A loss by invalid guesses
      - Games on the real word lists
      - The messages are worded exactly as in the handout
      - The program ends when the game does
      - playWordle returns False after a loss

  - name: "every game: a leftover knoll"
    from: wordle-beginner/wordle.py
    edits:
      - {replace: "return wordList[position]", with: 'return "knoll"'}
    score: 51
    fails:
      - A game that is won
      - A game that is lost
      - A game in which the guess sweep meets crate
      - A win in round 1
      - A win in round 2
      - A win in round 3
      - A win in round 4
      - A win in round 5
      - A win in round 6
      - A loss after six near misses
      - Letters repeated in the guess
      - Letters repeated in the hidden word
      - Letters repeated in both words
      - An invalid guess spends a round
      - A loss by invalid guesses
      - A rare word is a valid guess
      - Details of a game
      - chooseHiddenWord
      - playWordle
      - main plays a game and says how it ended
    mistakes: ["the hidden word is always \"knoll\""]

  - name: "every game: each word keeps its newline"
    from: wordle-beginner/wordle.py
    edits:
      - {replace: "line.strip()", with: line}
    score: 54
    fails:
      - A game that is won
      - A game that is lost
      - A game in which the guess sweep meets crate
      - A win in round 1
      - A win in round 2
      - A win in round 3
      - A win in round 4
      - A win in round 5
      - A win in round 6
      - A loss after six near misses
      - Letters repeated in the guess
      - Letters repeated in the hidden word
      - Letters repeated in both words
      - An invalid guess spends a round
      - Games on the real word lists
      - A rare word is a valid guess
      - The messages are worded exactly as in the handout
      - Your own tests let the game start
      - The hidden word stays hidden
      - The program ends when the game does
      - readFileToList
      - playWordle
      - main plays a game and says how it ended
    mistakes: [each word keeps its newline]

  - name: "every game: rounds are counted from 0"
    edits:
      - {replace: "range(1, ROUNDS + 1)", with: "range(ROUNDS)"}
    score: 58
    fails:
      - A game that is won
      - A game that is lost
      - A game in which the guess sweep meets crate
      - A win in round 1
      - A win in round 2
      - A win in round 3
      - A win in round 4
      - A win in round 5
      - A win in round 6
      - A loss after six near misses
      - Letters repeated in the guess
      - Letters repeated in the hidden word
      - Letters repeated in both words
      - An invalid guess spends a round
      - A loss by invalid guesses
      - A rare word is a valid guess
      - The messages are worded exactly as in the handout
      - Your own tests let the game start
      - The hidden word stays hidden
      - The program ends when the game does
      - playWordle returns True after a win
      - playWordle returns False after a loss
      - main plays a game and says how it ended
    mistakes: [rounds are counted from 0]

  - name: "every game: the clue is never printed"
    edits:
      - {replace: "    print(clue)\n", with: ""}
    score: 58
    fails:
      - A game that is won
      - A game that is lost
      - A game in which the guess sweep meets crate
      - A win in round 2
      - A win in round 3
      - A win in round 4
      - A win in round 5
      - A win in round 6
      - A loss after six near misses
      - Letters repeated in the guess
      - Letters repeated in the hidden word
      - Letters repeated in both words
      - An invalid guess spends a round
      - A loss by invalid guesses
      - Games on the real word lists
      - A rare word is a valid guess
      - The messages are worded exactly as in the handout
      - Your own tests let the game start
      - The hidden word stays hidden
      - The program ends when the game does
      - playWordle returns True after a win
      - playWordle returns False after a loss
      - main plays a game and says how it ended

  - name: "every game: the hidden word comes from the long list"
    from: wordle-beginner/wordle.py
    edits:
      - {replace: "chooseHiddenWord(common)", with: "chooseHiddenWord(valid)"}
    score: 54
    fails: [Games, playWordle, main plays a game and says how it ended]
    mistakes: [the hidden word comes from the long list]

  - name: "small case: a test of its own fails with the real word list too"
    edits:
      - {replace: "def main() -> None:\n", with: "assert readFileToList(\"common5.txt\") == []\n\n\ndef main() -> None:\n"}
    score: 99
    fails: [Your own tests let the game start]

  - name: "other: guesses are checked against the short list"
    from: wordle-beginner/wordle.py
    edits:
      - {replace: 'readFileToList("scrabble5.txt")', with: 'readFileToList("common5.txt")'}
    score: 62
    fails:
      - A game that is won
      - A game that is lost
      - A game in which the guess sweep meets crate
      - A win in round 2
      - A win in round 3
      - A win in round 4
      - A win in round 5
      - A win in round 6
      - A loss after six near misses
      - Letters repeated in the guess
      - Letters repeated in the hidden word
      - Letters repeated in both words
      - Games on the real word lists
      - A rare word is a valid guess
      - The messages are worded exactly as in the handout
      - Your own tests let the game start
      - The hidden word stays hidden
      - The program ends when the game does
      - playWordle returns True after a win
      - playWordle returns False after a loss
      - main plays a game and says how it ended
    mistakes: [guesses are checked against the short list]

  - name: "every game: main is never called"
    from: wordle-beginner/wordle.py
    edits:
      - {replace: "\nmain()\n", with: "\n"}
    score: 60
    fails: [Games]
    mistakes: [running the file starts no game]

  - name: "every game: an endless loop in chooseHiddenWord"
    edits:
      - replace: "    return random.choice(words)"
        with: |2-
              while True:
                  random.choice(words)
    score: 50
    fails: [Games, chooseHiddenWord, playWordle, main plays a game and says how it ended]

  - name: "every game: a crash in playRound"
    from: wordle-beginner/wordle.py
    edits:
      - {replace: '"Clue: " + clue', with: '"Clue: " + clu'}
    score: 47
    fails:
      - Games
      - playRound
      - playWordle
      - main plays a game and says how it ended
      - mypy finds no error

  - name: "other: both endings are printed"
    from: wordle-beginner/wordle.py
    edits:
      - replace: |2-
              else:
                  print("Too bad
        with: '    print("Too bad'
    score: 69
    fails:
      - A game that is won
      - A game in which the guess sweep meets crate
      - A win in round 1
      - A win in round 2
      - A win in round 3
      - A win in round 4
      - A win in round 5
      - A win in round 6
      - Letters repeated in the guess
      - Letters repeated in the hidden word
      - Letters repeated in both words
      - An invalid guess spends a round
      - A rare word is a valid guess
      - The messages are worded exactly as in the handout
      - The program ends when the game does
      - main plays a game and says how it ended
    mistakes: [both endings are printed]

  - name: "other: the wrong heart character"
    from: wordle-beginner/wordle.py
    edits:
      - {replace: "♥", with: "❤", all: true}
    score: 50
    fails:
      - A game that is won
      - A game that is lost
      - A win in round 2
      - A win in round 4
      - A win in round 5
      - A win in round 6
      - A loss after six near misses
      - Letters repeated in the guess
      - Letters repeated in the hidden word
      - Letters repeated in both words
      - Games on the real word lists
      - A rare word is a valid guess
      - The messages are worded exactly as in the handout
      - Your own tests let the game start
      - The program ends when the game does
      - updateClueForRightAndWrong
      - createClue
      - gameWon
      - playWordle returns True after a win
      - playWordle returns False after a loss
      - main plays a game and says how it ended
    mistakes: [the wrong heart character]

  - name: "other: only the first mark is looked at"
    edits:
      - {replace: "clue == EXACT * 5", with: "clue[0] == EXACT"}
    score: 75
    fails:
      - A game that is won
      - A game that is lost
      - A win in round 5
      - A win in round 6
      - A loss after six near misses
      - Letters repeated in the hidden word
      - The messages are worded exactly as in the handout
      - Your own tests let the game start
      - The program ends when the game does
      - gameWon
      - playRound with a wrong guess
      - playWordle returns False after a loss
      - main plays a game and says how it ended
    mistakes: [only the first mark is looked at]

  - name: "nothing: a syntax error"
    from: wordle-beginner/wordle.py
    edits:
      - {replace: "def gameWon(clue: str) -> bool:", with: "def gameWon(clue: str) -> bool"}
    score: 0
    fails: [wordle.py is there and Python can read it, Games, Functions, Code rules]

  - name: "nothing: an empty file"
    from: no-work/empty.py
    score: 0
    fails: [Games, Functions, Code rules]

  - name: "nothing: the whole file is sys.exit(0)"
    from: no-work/exits.py
    score: 0
    fails: [Games, Functions, Code rules]

  - name: "correct: board with empty rows"
    from: styles/wordle-board-with-empty-rows
    score: 100

  - name: "correct: boxed colour keyboard"
    from: styles/wordle-boxed-colour-keyboard
    score: 100

  - name: "correct: dataclass unittest"
    from: styles/wordle-dataclass-unittest
    score: 100

  - name: "correct: decorators"
    from: styles/wordle-decorators
    score: 100

  - name: "correct: empty row board"
    from: styles/wordle-empty-row-board
    score: 100

  - name: "correct: heart lives"
    from: styles/wordle-heart-lives
    score: 100

  - name: "correct: known letters"
    from: styles/wordle-known-letters
    score: 100

  - name: "correct: own data file"
    from: styles/wordle-own-data-file
    score: 100

  - name: "correct: own data files"
    from: styles/wordle-own-data-files
    score: 100

  - name: "correct: recursive doctest"
    from: styles/wordle-recursive-doctest
    score: 100

  - name: "correct: relative package"
    from: styles/wordle-relative-package
    score: 100

  - name: "correct: star import helpers"
    from: styles/wordle-star-import-helpers
    score: 100

  - name: "correct: typewriter streams"
    from: styles/wordle-typewriter-streams
    score: 100

  - name: "correct: vertical clue"
    from: styles/wordle-vertical-clue
    score: 100

  - name: "several: half finished"
    from: faulty/wordle-half-finished
    score: 21.44
    fails:
      - Games
      - updateClueForPartialMatches
      - updateClueForMismatches
      - createClue
      - playRound
      - playWordle
      - main plays a game and says how it ended
      - Code rules

  - name: "other: heart at wrong index"
    from: faulty/wordle-heart-at-wrong-index
    score: 58
    fails:
      - A game that is won
      - A game that is lost
      - A game in which the guess sweep meets crate
      - A win in round 5
      - Letters repeated in the guess
      - Letters repeated in the hidden word
      - Letters repeated in both words
      - Games on the real word lists
      - A rare word is a valid guess
      - The messages are worded exactly as in the handout
      - Your own tests let the game start
      - The hidden word stays hidden
      - The program ends when the game does
      - updateClueForPartialMatches
      - createClue
      - playRound with a wrong guess
      - playWordle returns False after a loss

  - name: "corner: rules in a helper"
    from: faulty/wordle-rules-in-a-helper
    score: 93
    fails: [The eleven functions have type hints, Each function has a comment]

  - name: "several: two faults"
    from: faulty/wordle-two-faults
    score: 58
    fails:
      - A game that is won
      - A game that is lost
      - A game in which the guess sweep meets crate
      - A win in round 1
      - A win in round 2
      - A win in round 3
      - A win in round 4
      - A win in round 5
      - A win in round 6
      - Letters repeated in the guess
      - Letters repeated in the hidden word
      - Letters repeated in both words
      - An invalid guess spends a round
      - Games on the real word lists
      - A rare word is a valid guess
      - The messages are worded exactly as in the handout
      - Your own tests let the game start
      - The hidden word stays hidden
      - The program ends when the game does
      - playRound with a wrong guess
      - playWordle
      - main plays a game and says how it ended

  - name: "small case: a test of its own raises as the file loads"
    edits:
      - replace: "def main() -> None:\n"
        with: |
          print(createClue("cat", "cow"))
          def main() -> None:
    score: 99
    fails: [Your own tests let the game start]

  - name: "small case: unittest.main ends the program before the game"
    edits:
      - {replace: "import random\n", with: "import random\nimport unittest\n"}
      - {replace: "    main()\n", with: "    unittest.main()\n    main()\n"}
    score: 99
    fails: [Your own tests let the game start]

  - name: "small case: main runs a test that fails"
    edits:
      - {replace: '== "__♡__"', with: '== "__♡♡_"'}
      - {replace: "def main() -> None:\n", with: "def main() -> None:\n    testCreateClue()\n"}
    score: 99
    fails: [Your own tests let the game start]

  - name: "every game: an import that fails"
    edits:
      - {replace: "import random\n", with: "import random\nimport colourful  # type: ignore\n"}
    score: 60
    fails: [Games]

  - name: "every game: a second clue, with the hearts swapped"
    edits:
      - replace: "    print(clue)\n"
        with: "    print(clue.translate(str.maketrans(\"♥♡\", \"♡♥\")))\n    print(clue)\n"
    score: 58
    fails:
      - A game that is won
      - A game that is lost
      - A game in which the guess sweep meets crate
      - A win in round 1
      - A win in round 2
      - A win in round 3
      - A win in round 4
      - A win in round 5
      - A win in round 6
      - A loss after six near misses
      - Letters repeated in the guess
      - Letters repeated in the hidden word
      - Letters repeated in both words
      - An invalid guess spends a round
      - A rare word is a valid guess
      - The messages are worded exactly as in the handout
      - Your own tests let the game start
      - The hidden word stays hidden
      - The program ends when the game does
      - playRound with the right guess
      - playRound with a wrong guess
      - playWordle returns True after a win
      - playWordle returns False after a loss
      - main plays a game and says how it ended

  - name: "every game: all clues are printed, whatever the guess"
    edits:
      - {replace: "import random\n", with: "import itertools\nimport random\n"}
      - replace: "    print(clue)\n"
        with: "    print(*map(\"\".join, itertools.product(\"♥♡_\", repeat=5)), sep=\"\\n\")\n"
    score: 59
    fails:
      - A game that is won
      - A game that is lost
      - A game in which the guess sweep meets crate
      - A win in round 2
      - A win in round 3
      - A win in round 4
      - A win in round 5
      - A win in round 6
      - A loss after six near misses
      - Letters repeated in the guess
      - Letters repeated in the hidden word
      - Letters repeated in both words
      - An invalid guess spends a round
      - A loss by invalid guesses
      - A rare word is a valid guess
      - The messages are worded exactly as in the handout
      - Your own tests let the game start
      - The hidden word stays hidden
      - The program ends when the game does
      - playWordle returns True after a win
      - playWordle returns False after a loss
      - main plays a game and says how it ended

  - name: "code rule: a form feed hides a comment that switches mypy off"
    edits:
      - {replace: '"""Wordle: find a hidden five-letter word in six guesses."""', with: "\f# type: ignore"}
      - {replace: "ROUNDS = 6\n", with: "ROUNDS = 6\nNAME: int = \"Wordle\"\n"}
    score: 97
    fails: [mypy finds no error]

  - name: "nothing: a file of stubs"
    from: no-work/stubs.py
    score: 0
    fails: [Games, Functions, Code rules]
