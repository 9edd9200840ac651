FULL, HOLLOW, BLANK, OPEN = "♥", "♡", "_", "?"
