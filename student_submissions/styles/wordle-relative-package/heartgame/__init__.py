from .lexicon import chooseHiddenWord, isValidWord, readFileToList
from .scoring.passes import (
    updateClueForMismatches,
    updateClueForPartialMatches,
    updateClueForRightAndWrong,
)
from .scoring.verdict import createClue, gameWon
from .session import playRound, playWordle
