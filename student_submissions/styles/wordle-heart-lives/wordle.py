# my wordle!!! you get 5 spare lives and then one last chance
from random import *

# picks the word
def chooseHiddenWord( wordList:list ) -> str:
  #return "knoll"
  spot:int = randint( 0, len(wordList)-1 )
  return wordList[spot]

# looks at every word until it finds it
def isValidWord( word:str, validWords:list ) -> bool:
  found:bool = False
  for w in validWords:
    if w == word:
      found = True
  return found

# open, add each line without the enter, close
def readFileToList( filePath:str ) -> list:
  stuff:list = []
  myFile = open( filePath, "r" )
  for line in myFile.readlines():
    stuff = stuff + [ line.replace("\n","") ]
  myFile.close()
  return stuff

# you win if its all full hearts
def gameWon( clue:str ) -> bool:
  if clue == "♥♥♥♥♥":
    return True
  else:
    return False

# go across. exact ones get a full heart and get erased, hopeless ones get a line
def updateClueForRightAndWrong( clue:list, hid:list, gue:list ) -> None:
  for i in [0,1,2,3,4]:
    if gue[i] == hid[i]:
      clue[i] = "♥"
      hid[i] = ""
      gue[i] = ""
    elif ( gue[i] in hid ) == False:
      clue[i] = "_"

# for the letters not erased yet, find the first one in the guess and give it an empty heart
def updateClueForPartialMatches( clue:list, hid:list, gue:list ) -> None:
  for h in hid:
    if h != "" and h in gue:
      first:int = gue.index( h )
      clue[first] = "♡"
      gue[first] = ""

# gets rid of the question marks
def updateClueForMismatches( clue:list ) -> None:
  for i in [0,1,2,3,4]:
    if clue[i] == "?":
      clue[i] = "_"

# make 3 lists, update 3 times, turn it into a string
def createClue( hiddenWord:str, guess:str ) -> str:
  clue:list = ["?","?","?","?","?"]
  hid:list = list( hiddenWord )
  gue:list = list( guess )
  updateClueForRightAndWrong( clue, hid, gue )
  updateClueForPartialMatches( clue, hid, gue )
  updateClueForMismatches( clue )
  return "".join( clue )

# get a guess (dots if its fake), print the clue, say if it won
def playRound( hiddenWord:str, validWords:list ) -> bool:
  guess:str = input( "♥ type a word ♥ " )
  if isValidWord( guess, validWords ) == False:
    print( "oops thats not a word, there goes a life" )
    guess = "....."
  clue:str = createClue( hiddenWord, guess )
  print( clue )
  return gameWon( clue )

# read the files, pick, keep playing until the lives run out
def playWordle() -> bool:
  common:list = readFileToList( "common5.txt" )
  valid:list = readFileToList( "scrabble5.txt" )
  hidden:str = chooseHiddenWord( common )
  lives:int = 5
  while lives >= 0:
    print( "ROUND ", 6-lives, "!", sep="" )
    print( "Spare lives:", "♥"*lives + "♡"*(5-lives) )
    if playRound( hidden, valid ) == True:
      print( "Yes, the word was ", hidden, "!", sep="" )
      return True
    lives = lives - 1
  print( "The word was ", hidden, ".", sep="" )
  return False

# checking my clues
def tryOutClues() -> None:
  print( "should be __♡__ and I got", createClue("crate","sweep") )
  print( "should be ♡_♥♡_ and I got", createClue("block","knoll") )
  print( "should be True and I got", gameWon("♥♥♥♥♥") )

def main():
  result = playWordle()
  if result == True:
    print( "Congratulations, you won!" )
  if result == False:
    print( "Too bad, you lost." )

tryOutClues()
main()
