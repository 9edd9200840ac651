// Lists the words that are still possible after some Wordle guesses.
#include <cassert>
#include <iostream>
#include <string>

using namespace std;

const int MAX_WORDS = 3000;

void run_checks();
int read_words(string words[]);
int keep_matches(string words[], int count, string guess, string letter_matches);
void print_words(const string words[], int count);
bool can_match(string possible_answer, string guess, string letter_matches);
bool letter_fits(string word, size_t position, char letter, char mark);

int main() {
    run_checks();
    string words[MAX_WORDS];
    int count = read_words(words);
    string guess, letter_matches, separator;
    cout << "Possible guesses after ";
    while (cin >> guess >> letter_matches) {
        cout << separator << guess;
        separator = ", ";
        count = keep_matches(words, count, guess, letter_matches);
    }
    cout << ": " << count << "\n";
    print_words(words, count);
}

void run_checks() {
    assert( can_match("abcde", "axbxf", ".-\?--"));
    assert(!can_match("abcde", "axbxd", ".-\?--"));
    assert( can_match("abcde", "easty", "\?\?---"));
    assert(!can_match("abcde", "abcdf", "....."));
    assert( can_match("abcde", "uvwxy", "-----"));
}

// Reads up to END, and returns how many words came before it.
int read_words(string words[]) {
    int count = 0;
    string word;
    while (cin >> word && word != "END") {
        words[count] = word;
        count++;
    }
    return count;
}

// Moves the words that fit to the front, in order, and returns how many there are.
int keep_matches(string words[], int count, string guess, string letter_matches) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (can_match(words[i], guess, letter_matches)) {
            words[kept] = words[i];
            kept++;
        }
    }
    return kept;
}

void print_words(const string words[], int count) {
    for (int index = 0; index < count; index++) {
        cout << words[index] << "\n";
    }
}

bool can_match(string possible_answer, string guess, string letter_matches) {
    for (size_t i = 0; i < guess.size(); i++) {
        if (!letter_fits(possible_answer, i, guess[i], letter_matches[i])) {
            return false;
        }
    }
    return true;
}

// Each mark is judged alone: there is no rule for repeated letters.
bool letter_fits(string word, size_t position, char letter, char mark) {
    bool here = word[position] == letter;
    bool anywhere = word.find(letter) != string::npos;
    if (mark == '.') {
        return here;
    }
    if (mark == '?') {
        return anywhere && !here;
    }
    return !anywhere;
}
