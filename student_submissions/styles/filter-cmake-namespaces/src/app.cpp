#include <sieve/puzzle.hpp>
#include <sieve/rules.hpp>

namespace io = sieve::io;

auto main() -> int {
  run_checks();
  static sieve::Puzzle puzzle;
  io::load(puzzle);
  sieve::prune(puzzle);
  io::show(puzzle);
}
