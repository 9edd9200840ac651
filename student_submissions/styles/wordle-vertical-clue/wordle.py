import random

#################################
# GAMEWON
# tells if the hearts are all filled in
#################################
def gameWon(Clue: str) -> bool:
    return (Clue[0] == '♥' and Clue[1] == '♥' and Clue[2] == '♥'
            and Clue[3] == '♥' and Clue[4] == '♥')

#################################
# MISMATCHES
# step 3, no more ? after this
#################################
def updateClueForMismatches(Clue: list) -> None:
    if Clue[0] == '?': Clue[0] = '_'
    if Clue[1] == '?': Clue[1] = '_'
    if Clue[2] == '?': Clue[2] = '_'
    if Clue[3] == '?': Clue[3] = '_'
    if Clue[4] == '?': Clue[4] = '_'

#################################
# PARTIAL MATCHES
# step 2, skip used letters, the others look for a buddy
#################################
def updateClueForPartialMatches(Clue: list, Answer: list, Guess: list) -> None:
    for N in range(0, 5, 1):
        if Answer[N] == '': continue
        if Answer[N] not in Guess: continue
        Buddy = Guess.index(Answer[N])
        Clue[Buddy] = '♡'; Guess[Buddy] = ''; Answer[N] = ''

#################################
# RIGHT AND WRONG
# step 1, compare straight down
#################################
def updateClueForRightAndWrong(Clue: list, Answer: list, Guess: list) -> None:
    for N in range(0, 5, 1):
        if Answer[N] == Guess[N]:
            Clue[N] = '♥'; Guess[N] = ''; Answer[N] = ''
        else:
            if Guess[N] in Answer: pass
            else: Clue[N] = '_'

#################################
# CREATECLUE
# does steps 1 2 3
#################################
def createClue(Hidden: str, Word: str) -> str:
    Clue = ['?', '?', '?', '?', '?']; Answer = list(Hidden); Guess = list(Word)
    updateClueForRightAndWrong(Clue, Answer, Guess)
    updateClueForPartialMatches(Clue, Answer, Guess)
    updateClueForMismatches(Clue)
    return Clue[0] + Clue[1] + Clue[2] + Clue[3] + Clue[4]

def isValidWord(Word: str, Words: list) -> bool:
    '''yes or no, is it real'''
    return True if Word in Words else False

def chooseHiddenWord(Words: list) -> str:
    '''count back from the end a random amount'''
    return Words[-random.randint(1, len(Words))]

def readFileToList(Name: str) -> list:
    '''keep the part of each line before the enter'''
    Words = []
    for Line in open(Name):
        Words.append(Line.split('\n')[0])
    return Words

def playRound(Hidden: str, Words: list) -> bool:
    '''the clue goes down the page because sideways I kept losing my place'''
    Word = str(input('Enter 5 letters (_____): '))
    if not isValidWord(Word, Words): Word = '.....'
    Clue = createClue(Hidden, Word)
    for N in range(0, 5, 1):
        print('   letter', N + 1, '(' + Word[N] + ') -->', Clue[N])
    return gameWon(Clue)

def playWordle() -> bool:
    '''get the words, then six chances'''
    Common = readFileToList('common5.txt')
    Words = readFileToList('scrabble5.txt')
    Hidden = chooseHiddenWord(Common)
    for N in range(1, 7, 1):
        print('_' * 30)
        print('\nROUND ' + str(N) + '!\n')
        if playRound(Hidden, Words):
            print('Yes, the word was ' + Hidden + '!')
            return (True)
    print('The word was ' + Hidden + '.')
    return (False)

def Test1() -> None:
    '''should print True and then False'''
    print(isValidWord('zebra', ['zebra']))
    print(isValidWord('zebr', ['zebra']))

def main():
    if playWordle(): print('Congratulations, you won!')
    else: print('Too bad, you lost.')
    exit()

#Test1()
main()
