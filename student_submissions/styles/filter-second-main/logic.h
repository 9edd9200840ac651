#ifndef LOGIC_H
#define LOGIC_H
#include <string>
using namespace std;

void run_checks(void);
bool can_match(string, string, string);
int occurrences(string text, char letter);
#endif
