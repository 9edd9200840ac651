#pragma once
#include <string>

[[nodiscard]] auto can_match(const std::string& possible_answer,
                             const std::string& guess,
                             const std::string& letter_matches) -> bool;
auto run_checks() -> void;
