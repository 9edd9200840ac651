# yaml-language-server: $schema=../grader/assignment/schema.json#/$defs/samples_file
# Model-written. A name starts with the kind of mistake, which sets the bounds on its score.
format: 1
samples:
  - name: "correct: the reference"
    score: 100

  - name: "correct: a beginner with parallel arrays"
    from: filter-beginner/main.cpp
    score: 100

  - name: "correct: a class in a header"
    from: filter-with-header/wordle_helper.cpp
    score: 100

  - name: "correct: bits/stdc++.h and macros"
    edits:
      - replace: |
          #include <cassert>
          #include <iostream>
          #include <string>
        with: |
          #include <bits/stdc++.h>
          #define T 5
          #define reply "Possible guesses after "
          #define EACH(i, n) \
              for (int i = 0; i < (n); i++)
          #define UNUSED vector<int>
      - {replace: "for (int i = 0; i < count; i++)", with: "EACH(i, count)"}
      - {replace: '<< "Possible guesses after "', with: "<< reply"}
      - {replace: "i < guess.size()", with: "i < T"}
    score: 100

  - name: "correct: typedefs and const references"
    edits:
      - replace: "const int MAX_WORDS = 3000;\n"
        with: |
          const int MAX_WORDS = 3000;
          typedef const string &Text;
          using Truth = bool;
      - replace: "bool can_match(string possible_answer, string guess, string letter_matches)"
        with: "Truth can_match(Text possible_answer, const string& guess, Text letter_matches)"
        all: true
    score: 100

  - name: "correct: forbidden words as names, comments and text"
    edits:
      - replace: "#include <string>\n"
        with: |
          #include <string>
          #include <climits>
          #include <vector>
          using std::vector;
          // No vector<string>, sizeof or printf here.
          const char *NOTE = "map<int, int> sizeof(x) printf";
          int most(INT_MAX);
      - {replace: words, with: list, all: true}
      - {replace: print_list, with: print, all: true}
      - {replace: kept, with: set, all: true}
      - {replace: separator, with: format, all: true}
    score: 100

  - name: "correct: C++20 and algorithms"
    edits:
      - replace: "#include <string>\n"
        with: |
          #include <string>
          #include <algorithm>
      - replace: "void print_words(const string words[], int count);"
        with: "void print_words(const auto *words, int count);"
      - replace: "void print_words(const string words[], int count) {"
        with: "void print_words(const auto *words, int count) {"
      - replace: "word.find(letter) != string::npos"
        with: "ranges::any_of(word, [=](char c) { return c == letter; })"
    score: 100

  - name: "correct: global arrays read until the input ends"
    from: filter-beginner/main.cpp
    edits:
      - {replace: "    string guesses[MAX_GUESSES], marks[MAX_GUESSES];\n", with: ""}
      - replace: "void run_checks();\n"
        with: |
          string guesses[MAX_GUESSES], marks[MAX_GUESSES];
          void run_checks();
      - replace: "int readGuesses(string guesses[], string marks[])"
        with: "int readGuesses()"
        all: true
      - {replace: "readGuesses(guesses, marks)", with: "readGuesses()"}
      - {replace: "n < MAX_GUESSES && cin", with: cin}
    score: 100

  - name: "correct: a heap array and spaces at line ends"
    edits:
      - {replace: "string words[MAX_WORDS];", with: "string *words = new string[MAX_WORDS];"}
      - {replace: 'words[index] << "\n"', with: 'words[index] << " " << endl'}
      - replace: "    print_words(words, count);\n"
        with: |2
              print_words(words, count);
              cerr << "done" << endl;
              delete[] words;
    score: 100

  - name: "correct: a helper that filters and whose answer is dropped"
    edits:
      - replace: "const int MAX_WORDS = 3000;\n"
        with: |
          const int MAX_WORDS = 3000;
          string survivors[MAX_WORDS];
          int kept;
          bool offer(string word, string guess, string marks);
      - {replace: "    int kept = 0;\n", with: "    kept = 0;\n"}
      - replace: |2
                  if (can_match(words[i], guess, letter_matches)) {
                      words[kept] = words[i];
                      kept++;
                  }
              }
              return kept;
          }
        with: |2
                  offer(words[i], guess, letter_matches);
              }
              for (int i = 0; i < kept; i++) words[i] = survivors[i];
              return kept;
          }

          bool offer(string word, string guess, string marks) {
              if (!can_match(word, guess, marks)) return false;
              survivors[kept++] = word;
              return true;
          }
    score: 100

  - name: "wording: no space after the comma"
    edits:
      - {replace: 'separator = ", "', with: 'separator = ","'}
    score: 98
    fails: [The output is worded exactly as in the handout]

  - name: "wording: a comma after the last guess"
    from: filter-beginner/main.cpp
    edits:
      - replace: |2-
                  if (g > 0)
                      cout << ", ";
                  cout << guesses[g];
        with: '        cout << guesses[g] << ", ";'
    score: 95
    fails: [The heading names each guess once]

  - name: "small case: room for 2,500 words only"
    from: filter-beginner/main.cpp
    edits:
      - {replace: "MAX = 3000", with: "MAX = 2500"}
      - {replace: 'next != "END"', with: 'next != "END" && n < MAX'}
    score: 98
    fails: ["2,999 words"]

  - name: "small case: the last guess needs a newline after it"
    edits:
      - replace: "cin >> guess >> letter_matches)"
        with: "cin >> guess >> letter_matches && !cin.eof())"
    score: 98
    fails: [No newline at the end of the input]

  - name: "small case: a read past the end of an array"
    edits:
      - replace: "    int kept = 0;\n"
        with: |2
              int kept = 0, seen[5] = {};
              for (int i = 0; i <= 5; i++) seen[0] += seen[i];
    score: 98
    fails: [Right answers with no memory error or undefined behaviour]

  - name: "small case: an index past the end of a string"
    edits:
      - replace: "    int kept = 0;\n"
        with: |2
              int kept = 0;
              char unused = guess[7];
    score: 98
    fails: [Right answers with no memory error or undefined behaviour]

  - name: "stage 1: no space before the colon"
    from: filter-beginner/main.cpp
    edits:
      - replace: 'cout << "Possible guesses after ";'
        with: 'cout << "Possible guesses after" << (numGuesses ? " " : "");'
    score: 90
    fails: [No words and no guesses]
    mistakes: [the space before the colon is missing]

  - name: "stage 1: nothing more, in one function"
    from: filter-stage-1/main.cpp
    score: 40
    fails: [Stage 2, At least 4 functions besides main and run_checks]

  - name: "stage 1: nothing more, in many functions"
    from: filter-stage-1/main.cpp
    edits:
      - replace: "void run_checks();\n"
        with: |
          void run_checks();
          int a(), b(), c();
      - {replace: "    run_checks();\n", with: "    run_checks();\n    a();\n"}
      - replace: "void run_checks() {"
        with: |-
          int a() { return b(); }
          int b() { return c(); }
          int c() { return 3; }

          void run_checks() {
    score: 40
    fails: [Stage 2]

  - name: "corner: a question mark is read as anywhere"
    from: filter-beginner/main.cpp
    edits:
      - replace: "(same || !contains(possible_answer, guess[i]))"
        with: "!contains(possible_answer, guess[i])"
    score: 87
    fails:
      - A letter marked with a question mark is in the word and not there
      - A repeated letter has no rule of its own
      - can_match alone
    mistakes: [a question mark is read as anywhere in the word]

  - name: "corner: room for nine guesses"
    from: filter-beginner/main.cpp
    edits:
      - {replace: "MAX_GUESSES = 10", with: "MAX_GUESSES = 9"}
    score: 94
    fails: [Ten guesses, Right answers with no memory error or undefined behaviour]

  - name: "C++ rule: three functions besides main and run_checks"
    edits:
      - replace: "    print_words(words, count);\n"
        with: "    for (int i = 0; i < count; i++) cout << words[i] << \"\\n\";\n"
      - replace: |
          void print_words(const string words[], int count) {
              for (int index = 0; index < count; index++) {
                  cout << words[index] << "\n";
              }
          }
        with: ""
      - replace: "int count = read_words(words);"
        with: |-
          int count = 0;
              while (cin >> words[count] && words[count] != "END") count++;
      - replace: "int read_words(string words[]) {"
        with: "auto read_words = [](string words[]) {"
      - {replace: "int read_words(string words[]);\n", with: ""}
      - replace: |2-
              return count;
          }
        with: |2-
              return count;
          };
    score: 40
    fails: [At least 4 functions besides main and run_checks]

  - name: "C++ rule: a vector"
    edits:
      - replace: "#include <string>\n"
        with: |
          #include <string>
          #include <vector>
      - replace: "string words[MAX_WORDS];"
        with: |-
          vector<string> store(MAX_WORDS);
              string *words = store.data();
    score: 75
    fails: [Arrays and no library containers]

  - name: "C++ rule: a container behind an alias and a macro"
    edits:
      - replace: "#include <string>\n"
        with: |
          #include <string>
          #include <array>
          #define GLUE(a, b) a##b
          namespace lib = std;
          using Shelf = lib::GLUE(arr, ay)<std::string, 3000>;
      - replace: "string words[MAX_WORDS];"
        with: |-
          Shelf shelf;
              string *words = &shelf[0];
    score: 75
    fails: [Arrays and no library containers]

  - name: "C++ rule: a stringstream"
    edits:
      - replace: "#include <string>\n"
        with: |
          #include <string>
          #include <sstream>
      - {replace: "words[count] = word;", with: "stringstream(word) >> words[count];"}
    score: 90
    fails: [No library class but string and the console streams]

  - name: "C++ rule: the answer of can_match is thrown away"
    edits:
      - replace: "        if (can_match(words[i], guess, letter_matches)) {"
        with: |2-
                  bool ignored = can_match(words[i], guess, letter_matches), fits = true;
                  for (int k = 0; k < 5; k++) fits &= letter_fits(words[i], k, guess[k], letter_matches[k]);
                  if (fits) {
    score: 85
    fails: [The filtering goes through can_match]

  - name: "C++ rule: run_checks is not called"
    edits:
      - {replace: "    run_checks();\n", with: ""}
    score: 95
    fails: [main starts with run_checks and that with the five asserts]

  - name: "C++ rule: an assert is left out"
    from: filter-beginner/main.cpp
    edits:
      - {replace: "    assert(!can_match(\"abcde\", \"abcdf\", \".....\"));\n", with: ""}
    score: 95
    fails: [main starts with run_checks and that with the five asserts]

  - name: "C++ rule: a body of 16 lines"
    from: filter-beginner/main.cpp
    edits:
      - {replace: "    int total = 0;\n", with: "    int total = 0;\n\n"}
    score: 95
    fails: [No function body is over 15 lines]

  - name: "C++ rule: a function stands before main"
    edits:
      - replace: "const int MAX_WORDS = 3000;\n"
        with: |
          const int MAX_WORDS = 3000;
          int twice(int n) { return 2 * n; }
    score: 97
    fails: [main is the first function defined]

  - name: "C++ rule: sizeof behind a macro"
    edits:
      - replace: "const int MAX_WORDS = 3000;\n"
        with: |
          const int MAX_WORDS = 3000;
          #define LENGTH(a) (sizeof a / sizeof a[0])
      - replace: "    int count = read_words(words);"
        with: "    int count = min<int>(read_words(words), LENGTH(words));"
    score: 97
    fails: [No sizeof]

  - name: "C++ rule: printf"
    edits:
      - replace: 'cout << words[index] << "\n";'
        with: 'std::printf("%s\n", words[index].c_str());'
    score: 97
    fails: [Output goes through cout]

  - name: "other: can_match has another name"
    from: filter-beginner/main.cpp
    edits:
      - {replace: can_match, with: canMatch, all: true}
    score: 69
    fails:
      - can_match passes the handout's five asserts
      - can_match alone
      - main starts with run_checks and that with the five asserts

  - name: "other: an assert of the handout fails"
    edits:
      - {replace: "return here;", with: "return true;"}
    score: 10
    fails:
      - can_match passes the handout's five asserts
      - No words and no guesses
      - Filtering
      - The form of the output
      - can_match alone

  - name: "corner: the filtering stops at the last word"
    edits:
      - {replace: "count = keep_matches(", with: "if (count > 1) count = keep_matches("}
    score: 96
    fails: [No word survives]

  - name: "corner: the words are read by lines"
    edits:
      - {replace: "cin >> word && word", with: "getline(cin, word) && word"}
    score: 91
    fails: [Several words or guesses on a line, "About 2,300 words"]
    mistakes: [the input is read a line at a time]

  - name: "other: the end of the input is never noticed"
    edits:
      - replace: "while (cin >> guess >> letter_matches) {"
        with: 'while (guess != "END") { cin >> guess >> letter_matches;'
    score: 36
    fails: [No words and no guesses, Filtering, The form of the output]

  - name: "other: a segmentation fault"
    edits:
      - {replace: "words[kept] = words[i];", with: "words[kept - 9000000] = words[i];"}
    score: 51
    fails:
      - The handout's example
      - No word survives
      - The words keep their order
      - Several words or guesses on a line
      - Blank lines
      - Ten guesses
      - A letter marked with a question mark is in the word and not there
      - A repeated letter has no rule of its own
      - "About 2,300 words"
      - No newline at the end of the input
      - "2,999 words"
      - Right answers with no memory error or undefined behaviour
      - The form of the output

  - name: "nothing: a missing semicolon"
    from: filter-beginner/main.cpp
    edits:
      - {replace: "int total = 0;", with: "int total = 0"}
    score: 0
    fails: [Stage 1, Stage 2, Rules]

  - name: "nothing: an empty file"
    from: no-work/empty.cpp
    score: 0
    fails: [Stage 1, Stage 2, Rules]

  - name: "correct: all recursion"
    from: styles/filter-all-recursion
    score: 100

  - name: "correct: cmake namespaces"
    from: styles/filter-cmake-namespaces
    score: 100

  - name: "correct: function pointers"
    from: styles/filter-function-pointers
    score: 100

  - name: "correct: heap arrays"
    from: styles/filter-heap-arrays
    score: 100

  - name: "correct: library names"
    from: styles/filter-library-names
    score: 100

  - name: "correct: macros globals"
    from: styles/filter-macros-globals
    score: 100

  - name: "correct: second main"
    from: styles/filter-second-main
    score: 100

  - name: "correct: split headers"
    from: styles/filter-split-headers
    score: 100

  - name: "correct: struct methods"
    from: styles/filter-struct-methods
    score: 100

  - name: "correct: templates lambdas"
    from: styles/filter-templates-lambdas
    score: 100

  - name: "correct: two cpp files"
    from: styles/filter-two-cpp-files
    score: 100

  - name: "corner: last guess wins"
    from: faulty/filter-last-guess-wins
    score: 85
    fails:
      - Several words or guesses on a line
      - Ten guesses
      - "About 2,300 words"
      - Right answers with no memory error or undefined behaviour

  - name: "several: a line directive before broken rules"
    from: faulty/filter-line-directive
    score: 4
    fails:
      - At least 4 functions besides main and run_checks
      - Arrays and no library containers
      - No function body is over 15 lines
      - No sizeof
      - Output goes through cout

  - name: "corner: loops until eof"
    from: faulty/filter-loops-until-eof
    score: 95
    fails: [The heading names each guess once]

  - name: "small case: reads guess minus one"
    from: faulty/filter-reads-guess-minus-one
    score: 98
    fails: [Right answers with no memory error or undefined behaviour]

  - name: "other: uninitialised count"
    from: faulty/filter-uninitialised-count
    score: 47
    fails:
      - No words and no guesses
      - The handout's example
      - Words and no guesses
      - Guesses and no words
      - No word survives
      - Ten guesses
      - A letter marked with a question mark is in the word and not there
      - A repeated letter has no rule of its own
      - "About 2,300 words"
      - No newline at the end of the input
      - "2,999 words"
      - Right answers with no memory error or undefined behaviour
      - The form of the output

  - name: "stage 1: prompts on lines of their own"
    from: faulty/filter-with-prompts
    score: 90
    fails: [No words and no guesses]

  - name: "other: it reads everything and filters nothing"
    edits:
      - {replace: "count = keep_matches(words, count, guess, letter_matches);", with: "keep_matches(words, 0, guess, letter_matches);"}
    score: 51
    fails:
      - The handout's example
      - No word survives
      - The words keep their order
      - Several words or guesses on a line
      - Blank lines
      - Ten guesses
      - A letter marked with a question mark is in the word and not there
      - A repeated letter has no rule of its own
      - "About 2,300 words"
      - No newline at the end of the input
      - "2,999 words"
      - Right answers with no memory error or undefined behaviour
      - The form of the output

  - name: "corner: the last guess is named twice"
    edits:
      - replace: "while (cin >> guess >> letter_matches) {"
        with: "while (!cin.eof()) { cin >> guess >> letter_matches;"
    score: 95
    fails: [The heading names each guess once]
    mistakes: [the end of the input is tested before reading]

  - name: "stage 1: prompts on the line of the answer and a farewell"
    edits:
      - {replace: "    int count = read_words(words);", with: "    cout << \"Words: \";\n    int count = read_words(words);"}
      - {replace: "    print_words(words, count);", with: "    print_words(words, count);\n    cout << \"Good luck!\\n\";"}
    score: 90
    fails: [No words and no guesses]

  - name: "C++ rule: NDEBUG switches the asserts off"
    edits:
      - {replace: "#include <cassert>", with: "#define NDEBUG\n#include <cassert>"}
    score: 95
    fails: [main starts with run_checks and that with the five asserts]
