#include <cassert>
#include <cstring>
#include <iostream>
#include <string>
using namespace std;

// Just four helpers. The arrays double when they fill, so there is no limit.
void run_checks();
bool can_match(string possible_answer, string guess, string letter_matches);
string* readUntil(const char* stop, int* length);
bool survives(const string* word, const string* tokens, int tokenCount);
void report(string** found, int foundCount, const string* tokens, int tokenCount);

int main(int argc, char* argv[])
{
    run_checks();
    (void)argc, (void)argv;
    int wordCount = 0, tokenCount = 0, foundCount = 0;
    string* words = readUntil("END", &wordCount);
    string* tokens = readUntil("", &tokenCount);
    string** found = new string*[wordCount + 1];

    for (string* p = words; p != words + wordCount; ++p)
        if (survives(p, tokens, tokenCount))
            *(found + foundCount++) = p;
    report(found, foundCount, tokens, tokenCount);

    delete[] found;
    delete[] tokens;
    delete[] words;
}

string* readUntil(const char* stop, int* length)
{
    int room = 1;
    string* block = new string[room];
    for (string token; cin >> token && token != stop; block[(*length)++] = token)
    {
        if (*length < room) continue;
        string* bigger = new string[room *= 2];
        for (int i = 0; i < *length; ++i) bigger[i] = block[i];
        delete[] block;
        block = bigger;
    }
    return block;
}

bool survives(const string* word, const string* tokens, int tokenCount)
{
    for (int i = 0; i + 1 < tokenCount; i += 2)
        if (!can_match(*word, tokens[i], tokens[i + 1])) return false;
    return true;
}

bool can_match(string possible_answer, string guess, string letter_matches)
{
    const char *a = possible_answer.c_str(), *g = guess.c_str(), *m = letter_matches.c_str();
    for (; *g; ++a, ++g, ++m)
    {
        if ((*m == '.') != (*a == *g)) return false;
        if ((*m == '-') != (strchr(possible_answer.c_str(), *g) == NULL)) return false;
    }
    return true;
}

void report(string** found, int foundCount, const string* tokens, int tokenCount)
{
    cout << "Possible guesses after ";
    for (int i = 0; i < tokenCount; i += 2)
        cout << (i == 0 ? "" : ", ") << tokens[i];
    cout << ": " << foundCount;
    while (foundCount-- > 0)
        cout << "\n" << **found++;
    cout << endl;
}

void run_checks()
{
    assert( can_match("abcde", "axbxf", ".-\?--"));
    assert(!can_match("abcde", "axbxd", ".-\?--"));
    assert( can_match("abcde", "easty", "\?\?---"));
    assert(!can_match("abcde", "abcdf", "....."));
    assert( can_match("abcde", "uvwxy", "-----"));
}
