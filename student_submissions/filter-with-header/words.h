#ifndef WORDS_H
#define WORDS_H

#include <iosfwd>
#include <string>

constexpr std::size_t CAPACITY{3'000};
enum class Mark : char { Here = '.', Elsewhere = '?', Absent = '-' };

struct Guess {
    std::string word, marks;
};

class WordList {
public:
    WordList() = default;
    void read(std::istream &in);
    void keep(const Guess &guess);
    std::size_t size() const;
    friend std::ostream &operator<<(std::ostream &out, const WordList &list);

private:
    std::string items[CAPACITY];
    std::size_t used = 0;
};

void run_checks();
[[nodiscard]] bool can_match(const std::string &answer, std::string const &guess, const std::string marks);

#endif
