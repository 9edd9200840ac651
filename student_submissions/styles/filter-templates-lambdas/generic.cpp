#include <cassert>
#include <iostream>
#include <string>
#include "bounded.hpp"

using namespace std;
using Words = Bounded<string, 3000>;
using Turns = Bounded<Duo<string, string>, 10>;

void run_checks();
bool can_match(string const &possible_answer, string const &guess, string const &letter_matches);
Words gather_words();
Turns gather_turns();
template <class... Parts> void emit(const Parts &...parts);
template <int... I, class Test> bool at_each(Test test);

int main() {
    run_checks();
    const Words words = gather_words();
    const Turns turns = gather_turns();
    const Words left = words.where([&](const string &word) {
        return turns.every([&word](const auto &t) { return can_match(word, t.first, t.second); });
    });
    auto comma = [seen = false]() mutable { return seen ? ", " : (seen = true, ""); };
    emit("Possible guesses after ");
    for (const auto &turn : turns) emit(comma(), turn.first);
    emit(": ", left.used, '\n');
    for (const auto &word : left) emit(word, '\n');
}

template <class... Parts>
void emit(const Parts &...parts) { (cout << ... << parts); }

template <int... I, class Test>
bool at_each(Test test) { return (test(I) && ...); }

bool can_match(string const &possible_answer, string const &guess, string const &letter_matches) {
    return at_each<0, 1, 2, 3, 4>([&](int i) -> bool {
        if (possible_answer[i] == guess[i]) return letter_matches[i] == '.';
        return letter_matches[i] == (possible_answer.find(guess[i]) < 5 ? '?' : '-');
    });
}

Words gather_words() {
    Words words;
    for (string w; cin >> w && w != "END"s;) words.add(w);
    return words;
}

Turns gather_turns() {
    Turns turns;
    for (string g, m; cin >> g >> m;) turns.add({g, m});
    return turns;
}

void run_checks() {
    assert( can_match("abcde", "axbxf", ".-\?--"));
    assert(!can_match("abcde", "axbxd", ".-\?--"));
    assert( can_match("abcde", "easty", "\?\?---"));
    assert(!can_match("abcde", "abcdf", "....."));
    assert( can_match("abcde", "uvwxy", "-----"));
}
