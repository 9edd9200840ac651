YES = "♥"
ALMOST = "♡"
NOPE = "_"


def erase(letters: list, spot: int) -> None:
    # cross a letter off
    letters[spot] = ""


def frame(lines: list) -> None:
    # put a double border around some lines
    width = max(len(line) for line in lines)
    print("╔" + "═" * (width + 2) + "╗")
    for line in lines:
        print("║ " + line.ljust(width) + " ║")
    print("╚" + "═" * (width + 2) + "╝")
