import random
import time

known = ["_", "_", "_", "_", "_"]
floating: list = []

def main() -> None:
	endings = {True: "Congratulations, you won!", False: "Too bad, you lost."}
	print(endings[playWordle()])

def playWordle() -> bool:
	# forget old notes, load words, choose one, count up to six
	global known, floating
	known = ["_"] * 5
	floating = []
	easy = readFileToList("common5.txt")
	every = readFileToList("scrabble5.txt")
	target = chooseHiddenWord(easy)
	turn = 0
	won = False
	while turn < 6 and not won:
		turn += 1
		print("ROUND %d!" % turn)
		won = playRound(target, every)
	if won:
		print("Yes, the word was %s!" % target)
	else:
		print("The word was %s." % target)
	return won

def playRound(target: str, every: list) -> bool:
	# one guess, then the clue, then my notes so you don't need paper
	print("What is your guess?")
	guess = input()
	if not isValidWord(guess, every):
		print("I don't know '%s'." % guess)
		guess = "....."
	clue = createClue(target, guess)
	time.sleep(0.1)
	print("Clue for %s: %s" % (guess, clue))
	takeNotes(guess, clue)
	return gameWon(clue)

def takeNotes(guess: str, clue: str) -> None:
	# only uses what the clues have already told the player
	for k in range(5):
		if clue[k] == "♥":
			known[k] = guess[k]
		if clue[k] == "♡" and guess[k] not in floating:
			floating.append(guess[k])
	print("Letters known so far: " + " ".join(known))
	print("Also in there somewhere: " + ", ".join(sorted(floating)))

def createClue(target: str, guess: str) -> str:
	# split both words up, update, and add the marks back together
	marks = ["?" for letter in guess]
	a = list(target)
	b = list(guess)
	updateClueForRightAndWrong(marks, a, b)
	updateClueForPartialMatches(marks, a, b)
	updateClueForMismatches(marks)
	text = ""
	for m in marks:
		text += m
	return text

def updateClueForRightAndWrong(marks: list, a: list, b: list) -> None:
# decide the easy spots (totally right or totally wrong)
	original = a.copy()
	k = 0
	while k < 5:
		if a[k] == b[k]:
			marks[k] = "♥"
			a[k] = ""
			b[k] = ""
		elif b[k] not in original:
			marks[k] = "_"
		k += 1

def updateClueForPartialMatches(marks: list, a: list, b: list) -> None:
# pair up leftovers, stopping at the first partner
	for x in range(5):
		for y in range(5):
			if a[x] != "" and a[x] == b[y]:
				marks[y] = "♡"
				a[x] = ""
				b[y] = ""
				break

def updateClueForMismatches(marks: list) -> None:
	for k in range(len(marks)):
		marks[k] = marks[k].replace("?", "_")  # never found a partner

def gameWon(clue: str) -> bool:
	for m in clue:
		if m != "♥":  # one bad mark is enough
			return False
	return True

def chooseHiddenWord(easy: list) -> str:
	# stretch a random fraction over the list
	return easy[int(random.random() * len(easy))]

def isValidWord(word: str, every: list) -> bool:
	# index complains when the word is missing
	try:
		every.index(word)
	except ValueError:
		return False
	return True

def readFileToList(path: str) -> list:
	# keep reading lines until there are none
	result = []
	with open(path) as f:
		line = f.readline()
		while line != "":
			result.append(line.rstrip())
			line = f.readline()
	return result

def checkGameWon() -> None:
	# test, call by hand
	if gameWon("♥♥♡♥♥") or not gameWon("♥♥♥♥♥"):
		print("gameWon is broken")

main()
