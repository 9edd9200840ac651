#include "words.h"

#include <cassert>
#include <iostream>

using std::cin;
using std::cout;

auto main() -> int {
    run_checks();
    std::ios::sync_with_stdio(false);
    static WordList list;
    list.read(cin);
    std::string tried;
    for (Guess guess; cin >> guess.word >> guess.marks; list.keep(guess))
        tried += (tried.empty() ? "" : ", ") + guess.word;
    cout << "Possible guesses after " << tried << ": " << list.size() << '\n' << list;
}

void run_checks() {
    assert(can_match("abcde","axbxf",".-?--"));
    assert(not can_match("abcde","axbxd",".-?--"));
    assert(can_match("abcde",
                     "easty",
                     "??---"));  // two letters out of place
    assert(! can_match( "abcde", "abcdf", "....." ));

    assert(can_match("abcde", "uvwxy", "-----"));
}

void WordList::read(std::istream &in) {
    for (std::string word; in >> word and word != "END";) items[used++] = word;
}

void WordList::keep(const Guess &guess) {
    const auto &[word, marks] = guess;
    std::size_t kept = 0;
    for (std::size_t i = 0; i != used; ++i)
        if (can_match(items[i], word, marks)) items[kept++].swap(items[i]);
    used = kept;
}

std::size_t WordList::size() const { return used; }

std::ostream &operator<<(std::ostream &out, const WordList &list) {
    for (std::size_t i = 0; i != list.used; ++i) out << list.items[i] << '\n';
    return out;
}

bool can_match(const std::string &answer, std::string const &guess, const std::string marks) {
    auto has = [&](char letter) { return answer.find(letter) != std::string::npos; };
    for (std::string::size_type i = 0; i < marks.size(); ++i) {
        switch (static_cast<Mark>(marks[i])) {
            case Mark::Here: if (answer[i] != guess[i]) return false; break;
            case Mark::Absent: if (has(guess[i])) return false; break;
            case Mark::Elsewhere: if (answer[i] == guess[i] || !has(guess[i])) return false;
        }
    }
    return true;
}
