def can_match(possible_answer: str, guess: str, letter_matches: str) -> bool:
    """Say whether the word agrees with all five marks."""
    for actual, letter, mark in zip(possible_answer, guess, letter_matches):
        match mark, actual == letter, letter in possible_answer:
            case (".", True, _) | ("?", False, True) | ("-", _, False):
                continue
            case _:
                return False
    return True
