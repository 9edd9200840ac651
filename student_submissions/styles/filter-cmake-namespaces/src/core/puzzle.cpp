#include "sieve/puzzle.hpp"

#include <iostream>

#include "sieve/rules.hpp"

namespace sieve::io {
auto load(Puzzle& p) -> void {
  for (std::string word; std::cin >> word and word != "END";) p.words[p.word_total++] = word;
  for (Hint next; std::cin >> next.guess >> next.code;) p.hints[p.hint_total++] = next;
}

auto show(const Puzzle& p) -> void {
  std::cout << "Possible guesses after ";
  auto glue = "";
  for (auto h = p.hints; h != p.hints + p.hint_total; ++h, glue = ", ") std::cout << glue << h->guess;
  std::cout << ": " << p.word_total << '\n';
  for (auto i{0u}; i != p.word_total; ++i) std::cout << p.words[i] << '\n';
}
}  // namespace sieve::io

auto sieve::prune(Puzzle& p) -> void {
  for (auto h{0u}; h != p.hint_total; ++h) {
    const auto& [guess, code] = p.hints[h];
    auto kept{0u};
    for (auto w{0u}; w != p.word_total; ++w)
      if (::can_match(p.words[w], guess, code)) p.words[kept++] = p.words[w];
    p.word_total = kept;
  }
}
