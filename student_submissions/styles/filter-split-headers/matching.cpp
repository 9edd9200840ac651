#include "matching.h"
using std::string;

bool can_match(string possible_answer, string guess, string letter_matches)
{
    for (size_t i = 0; i < guess.length(); i++)
    {
        bool here = possible_answer.at(i) == guess.at(i);
        bool anywhere = possible_answer.find(guess.at(i)) != string::npos;
        char deserved = here ? '.' : anywhere ? '?' : '-';
        if (deserved != letter_matches.at(i))
            return false;
    }
    return true;
}

int narrow(string words[], int n, string guess, string code)
{
    int kept = 0;
    for (int i = 0; i < n; i++)
        if (can_match(words[i], guess, code))
            words[kept++] = words[i];
    return kept;
}
