# yaml-language-server: $schema=../../grader/assignment/schema.json#/$defs/equivalents_file
format: 1
equivalents:
  - mutant:
      - "top level: const int MAX_WORDS = {3000 => 3001};"
      - "top level: const int MAX_WORDS = {3000 => 2999};"
    reason: Inputs stay below 3,000 words, and 2,999 still fit.
  - mutant: "main: {run_checks(); => ;}"
    reason: >
      The asserts hold and print nothing, so the program behaves the same. The handout does ask for
      this call, and a source rule charges for it.
  - mutant: 'read_words: while (cin >> word && word {!= => >} "END") {'
    reason: Words are in lower case, and all of those sort after END.
  - mutant:
      - "can_match: for (size_t i = 0; i {< => <=} guess.size(); i++) {"
      - "can_match: for (size_t i = 0; i < {guess.size() => guess.size() + 1}; i++) {"
    reason: >
      The extra pass reads each string's closing null, which C++ allows. It counts as a dash for a
      letter that no word has, and so always fits.
  - mutant:
      - "can_match: for (size_t i = 0; i < {guess => possible_answer}.size(); i++) {"
      - "can_match: for (size_t i = 0; i < {guess => letter_matches}.size(); i++) {"
    reason: All three strings have five characters.
  - mutant: "letter_fits: bool anywhere = word.{find => rfind}(letter) != string::npos;"
    reason: Only whether the letter is found matters, and not where.
  - mutant: "letter_fits: bool anywhere = word.find(letter) {!= => <} string::npos;"
    reason: No position is greater than npos.
  - mutant: "letter_fits: if (mark {== => >=} '?') {"
    reason: Of the three marks, ? sorts last.
