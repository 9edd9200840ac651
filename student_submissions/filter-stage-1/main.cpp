// Stage 1 only.
#include <cassert>
#include <iostream>
#include <string>
using namespace std;

void run_checks();
bool can_match(string possible_answer, string guess, string letter_matches);

int main() {
    run_checks();
    cout << "Possible guesses after : 0" << endl;
    return 0;
}

void run_checks() {
    assert(can_match("abcde", "axbxf", ".-\?--"));
    assert(!can_match("abcde", "axbxd", ".-\?--"));
    assert(can_match("abcde", "easty", "\?\?---"));
    assert(!can_match("abcde", "abcdf", "....."));
    assert(can_match("abcde", "uvwxy", "-----"));
}

bool can_match(string possible_answer, string guess, string letter_matches) {
    for (int i = 0; i < 5; i++) {
        char seen = '-';
        if (possible_answer.find(guess[i]) != string::npos) seen = '?';
        if (possible_answer[i] == guess[i]) seen = '.';
        if (seen != letter_matches[i]) return false;
    }
    return true;
}
