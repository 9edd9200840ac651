def can_match(answer, guess, marks):
    for i in range(5):
        if marks[i] == "." and answer[i] != guess[i]:
            return False
        if marks[i] == "-" and guess[i] in answer:
            return False
        if marks[i] == "?" and (answer[i] == guess[i] or guess[i] not in answer):
            return False
    return True


assert can_match("abcde", "axbxf", ".-?--")

everything = []
while True:
    try:
        everything = everything + input().split()
    except EOFError:
        break

words = []
while everything[0] != "END":
    words.append(everything.pop(0))
everything.pop(0)

tried = []
while len(everything) > 0:
    guess = everything.pop(0)
    marks = everything.pop(0)
    tried.append(guess)
    words = [w for w in words if can_match(w, guess, marks)]

print("Possible guesses after " + ", ".join(tried) + ":", len(words))
for w in words:
    print(w)
