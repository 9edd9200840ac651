#ifndef MATCHING_H
#define MATCHING_H
#include <string>

bool can_match(std::string possible_answer, std::string guess, std::string letter_matches);
// Slides the survivors to the front and says how many there are.
int narrow(std::string words[], int n, std::string guess, std::string code);
void run_checks();

#endif
