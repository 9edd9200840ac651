#pragma once
#include <string>

namespace sieve {
inline constexpr unsigned kMaxWords{3'000}, kMaxHints{10};

struct Hint { std::string guess, code; };
struct Puzzle {
  std::string words[kMaxWords];
  Hint hints[kMaxHints];
  unsigned word_total{}, hint_total{};
};

namespace io {
auto load(Puzzle&) -> void;
auto show(const Puzzle&) -> void;
}
auto prune(Puzzle&) -> void;
}
