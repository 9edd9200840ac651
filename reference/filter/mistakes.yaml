# yaml-language-server: $schema=../../grader/assignment/schema.json#/$defs/mistakes_file
format: 1
mistakes:
  - name: a question mark is read as anywhere in the word
    hint: >
      A question mark says two things about its letter. Your program checks that the word has it.
      What does the mark say about this position?
    edits:
      - replace: "anywhere && !here"
        with: "anywhere"
    shown_by: [can_match alone]

  - name: a letter marked with a question mark may also be here
    hint: >
      Finding the letter somewhere else is not enough. A word that has it both here and elsewhere
      would have earned a period in this position.
    edits:
      - replace: "anywhere && !here"
        with: "(word.substr(0, position) + word.substr(position + 1)).find(letter) != string::npos"
    shown_by: [can_match alone]

  - name: a question mark is read as not here
    hint: >
      A question mark says two things about its letter. Your program checks that it is not in this
      position. What does the mark say about the rest of the word?
    edits:
      - replace: "anywhere && !here"
        with: "!here"
    shown_by: [can_match alone]

  - name: the real game's rule for repeated letters
    hint: >
      This assignment leaves that rule out. Judge each of the five marks alone, whatever the other
      marks say about the same letter.
    edits:
      - replace: |2-
              for (size_t i = 0; i < guess.size(); i++) {
                  if (!letter_fits(possible_answer, i, guess[i], letter_matches[i])) {
                      return false;
                  }
              }
              return true;
        with: |2-
              string marks = "-----";
              for (size_t i = 0; i < 5; i++)
                  if (guess[i] == possible_answer[i]) marks[i] = '.', possible_answer[i] = ' ';
              for (size_t i = 0; i < 5; i++) {
                  size_t found = possible_answer.find(guess[i]);
                  if (marks[i] == '-' && found != string::npos) marks[i] = '?', possible_answer[found] = ' ';
              }
              return marks == letter_matches;
    shown_by: [can_match alone]

  - name: a dash is checked in one position only
    hint: >
      A dash rules its letter out of the whole word, and not only out of the position where it was
      guessed.
    edits:
      - replace: "return !anywhere;"
        with: "return !here;"
    shown_by: [can_match alone]

  - name: the last letter is never checked
    hint: >
      A word has five positions. Write down each value that your loop's index takes.
    edits:
      - replace: "i < guess.size()"
        with: "i < 4"
    shown_by: [can_match alone]

  - name: the input is read a line at a time
    hint: >
      A line can hold several words, or none. Read the input as a row of words with any white space
      between them, and line breaks stop mattering.
    edits:
      - replace: "cin >> word && word"
        with: "getline(cin, word) && word"
    shown_by: [Words and no guesses, Several words or guesses on a line, Blank lines]

  - name: the space before the colon is missing
    hint: >
      With no guesses, the handout's line has a space between the word after and the colon. It is
      the same space that stands before a first guess.
    edits:
      - replace: 'after ";'
        with: |-
          after";
              separator = " ";
    shown_by: [No words and no guesses]

  - name: only the first guess is used
    hint: >
      A word must fit every guess. Each guess narrows down what the ones before it have left.
    edits:
      - replace: |2-
                  separator = ", ";
                  count = keep_matches(words, count, guess, letter_matches);
        with: |2-
                  if (separator == "") count = keep_matches(words, count, guess, letter_matches);
                  separator = ", ";
    shown_by: [The handout's example, Ten guesses]

  - name: END is kept as a word
    hint: >
      END only marks where the list stops. Check whether you store a word before or after you look
      at it.
    edits:
      - replace: "    return count;"
        with: |2-
              words[count] = word;
              return count + 1;
    shown_by: [No words and no guesses, Words and no guesses]

  - name: the words come out in another order
    hint: >
      The survivors must be listed in the order in which they were read. Nothing needs sorting.
    edits:
      - replace: "void print_words(const string words[], int count) {"
        with: |-
          void print_words(const string unsorted[], int count) {
              string words[MAX_WORDS];
              copy(unsorted, unsorted + count, words);
              sort(words, words + count);
      - replace: "#include <cassert>"
        with: |-
          #include <algorithm>
          #include <cassert>
    shown_by: [The words keep their order]

  - name: the end of the input is tested before reading
    hint: >
      The stream reports its end only after a read has failed, so a loop that asks first runs once
      too often. Let the read itself be the loop's test.
    edits:
      - replace: "while (cin >> guess >> letter_matches) {"
        with: |-
          while (!cin.eof()) {
                  cin >> guess >> letter_matches;
    shown_by: [The heading names each guess once]
