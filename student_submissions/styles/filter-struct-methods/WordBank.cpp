#include <cassert>
#include <iostream>
#include <string>

using std::cin;
using std::cout;
using std::string;

void run_checks();
bool can_match(string possible_answer, string guess, string letter_matches);

struct Clue {
    string word;
    string marks;
    bool read();
    bool operator()(const string &candidate) const;
};

class WordBank {
public:
    WordBank();
    ~WordBank() = default;
    WordBank &operator+=(const string &word);
    WordBank &operator&=(const Clue &clue);
    void load();
    friend std::ostream &operator<<(std::ostream &out, const WordBank &bank);

private:
    static const int CAPACITY = 3000;
    string m_words[CAPACITY];
    bool m_out[CAPACITY];
    int m_size;
    int m_alive;
    string m_story;
};

int main() {
    run_checks();
    WordBank bank;
    bank.load();
    for (Clue clue; clue.read();) {
        bank &= clue;
    }
    cout << bank;
    return 0;
}

bool Clue::read() {
    return !(cin >> word >> marks).fail();
}

bool Clue::operator()(const string &candidate) const {
    return can_match(candidate, this->word, this->marks);
}

WordBank::WordBank() : m_words{}, m_out{}, m_size{0}, m_alive(0), m_story{} {}

WordBank &WordBank::operator+=(const string &word) {
    m_words[m_size++] = word;
    ++m_alive;
    return *this;
}

WordBank &WordBank::operator&=(const Clue &clue) {
    m_story.append(m_story.empty() ? "" : ", ").append(clue.word);
    for (int i = 0; i < m_size; ++i) {
        if (!m_out[i] && !clue(m_words[i])) {
            m_out[i] = true;
            --m_alive;
        }
    }
    return *this;
}

void WordBank::load() {
    string word;
    while (cin >> word && word.compare("END") != 0) {
        *this += word;
    }
}

std::ostream &operator<<(std::ostream &out, const WordBank &bank) {
    out << "Possible guesses after " << bank.m_story << ": " << bank.m_alive << std::endl;
    for (int i = 0; i < bank.m_size; ++i) {
        if (!bank.m_out[i]) {
            out << bank.m_words[i] << std::endl;
        }
    }
    return out;
}

// The body is exactly at the length limit.
bool can_match(string possible_answer, string guess, string letter_matches) {
    for (size_t i = 0; i < guess.size(); ++i) {
        const bool aligned = possible_answer[i] == guess[i];
        const bool missing = possible_answer.rfind(guess[i]) == string::npos;

        if (letter_matches[i] == '.' && !aligned) {
            return false;
        } else if (letter_matches[i] == '-' && !missing) {
            return false;
        } else if (letter_matches[i] == '?' && (aligned || missing)) {
            return false;
        }
    }

    // no position objected
    return true;
}

void run_checks() {
    assert( can_match("abcde", "axbxf", ".-\?--"));
    assert(!can_match("abcde", "axbxd", ".-\?--"));
    assert( can_match("abcde", "easty", "\?\?---"));
    assert(!can_match("abcde", "abcdf", "....."));
    assert( can_match("abcde", "uvwxy", "-----"));

    const Clue clue{"coder", ".-\?--"};
    assert(clue("child"));
    assert(!clue("cloud"));
}
