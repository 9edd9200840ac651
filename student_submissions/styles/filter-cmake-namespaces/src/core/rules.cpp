#include "sieve/rules.hpp"

#include <cassert>

namespace {
enum class Mark : char { kHere = '.', kElsewhere = '?', kNowhere = '-' };

auto holds(Mark mark, bool here, bool present) noexcept -> bool {
  switch (mark) {
    case Mark::kHere: return here;
    case Mark::kElsewhere: return present and not here;
    case Mark::kNowhere: return not present;
  }
  return false;
}
}  // namespace

auto can_match(const std::string& possible_answer,
               const std::string& guess,
               const std::string& letter_matches) -> bool {
  auto ok{true};
  for (std::string::size_type i{}; ok and i != guess.size(); ++i)
    ok = holds(static_cast<Mark>(letter_matches[i]), possible_answer[i] == guess[i],
               possible_answer.find(guess[i]) != std::string::npos);
  return ok;
}

auto run_checks() -> void {
  assert( can_match("abcde", "axbxf", ".-\?--"));
  assert(!can_match("abcde", "axbxd", ".-\?--"));
  assert( can_match("abcde", "easty", "\?\?---"));
  assert(!can_match("abcde", "abcdf", "....."));
  assert( can_match("abcde", "uvwxy", "-----"));
}
