#include "console_io.h"
#include "matching.h"

int main()
{
    run_checks();

    std::string words[WORD_LIMIT];
    std::string guesses[GUESS_LIMIT], codes[GUESS_LIMIT];
    int n_words = read_words(words);
    int n_guesses = read_guesses(guesses, codes);

    for (int g = 0; g < n_guesses; g++)
        n_words = narrow(words, n_words, guesses[g], codes[g]);

    write_heading(guesses, n_guesses, n_words);
    write_words(words, n_words);
    return 0;
}
