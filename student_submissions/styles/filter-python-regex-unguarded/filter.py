import re

# Each mark becomes a look-ahead that is anchored at the start of the word.
PIECES = {".": "(?=.{%d}%s)", "?": "(?!.{%d}%s)(?=.*%s)", "-": "(?!.*%s)"}


def piece(spot, letter, mark):
    values = {".": (spot, letter), "?": (spot, letter, letter), "-": (letter,)}
    return PIECES[mark] % values[mark]


def can_match(possible_answer, guess, letter_matches):
    pattern = "".join(map(piece, range(5), guess, letter_matches))
    return re.match(pattern, possible_answer) is not None


def run_checks():
    assert can_match("abcde", "axbxf", ".-?--")
    assert not can_match("abcde", "axbxd", ".-?--")
    assert can_match("abcde", "easty", "??---")
    assert not can_match("abcde", "abcdf", ".....")
    assert can_match("abcde", "uvwxy", "-----")


def everything_typed():
    text = ""
    try:
        while True:
            text += input() + " "
    except EOFError:
        return text


run_checks()
words, rest = (half.split() for half in everything_typed().split("END"))
for guess, marks in zip(rest[::2], rest[1::2]):
    words = [w for w in words if can_match(w, guess, marks)]
print("Possible guesses after %s: %d" % (", ".join(rest[::2]), len(words)), *words, sep="\n")
