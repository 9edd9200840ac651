// Wordle helper. I keep the guesses in two arrays.
#include <iostream>
#include <string>
#include <cassert>
using namespace std;

const int MAX = 3000;
const int MAX_GUESSES = 10;

void run_checks();
bool contains(string word, char letter);
bool can_match(string possible_answer, string guess, string letter_matches);
int readWords(string words[]);
int readGuesses(string guesses[], string marks[]);
bool matchesAll(string word, string guesses[], string marks[], int numGuesses);
void printHeading(string guesses[], int numGuesses, int total);

int main()
{
    run_checks();
    string words[MAX], answers[MAX];
    string guesses[MAX_GUESSES], marks[MAX_GUESSES];
    int numWords = readWords(words);
    int numGuesses = readGuesses(guesses, marks);
    int total = 0;
    for (int i = 0; i < numWords; i++)
        if (matchesAll(words[i], guesses, marks, numGuesses))
            answers[total++] = words[i];

    printHeading(guesses, numGuesses, total);
    for (int i = 0; i < total; i++)
        cout << answers[i] << endl;

    return 0;
}

void run_checks()
{
    assert(can_match("abcde", "axbxf", ".-\?--"));
    assert(!can_match("abcde", "axbxd", ".-\?--"));
    assert(can_match("abcde", "easty", "\?\?---"));
    assert(!can_match("abcde", "abcdf", "....."));
    assert(can_match("abcde", "uvwxy", "-----"));
    // my own
    assert(contains("abc", 'b'));
}

bool contains(string word, char letter)
{
    for (size_t i = 0; i < word.length(); i++)
        if (word[i] == letter)
            return true;
    return false;
}

bool can_match(string possible_answer, string guess, string letter_matches)
{
    for (int i = 0; i < 5; i++)
    {
        bool same = possible_answer[i] == guess[i];
        if (letter_matches[i] == '.' && !same)
            return false;
        if (letter_matches[i] == '-' && contains(possible_answer, guess[i]))
            return false;
        if (letter_matches[i] == '?' && (same || !contains(possible_answer, guess[i])))
            return false;
    }
    return true;
}

int readWords(string words[])
{
    int n = 0;
    string next;
    cin >> next;
    while (next != "END")
    {
        words[n] = next;
        n++;
        cin >> next;
    }
    return n;
}

int readGuesses(string guesses[], string marks[])
{
    int n = 0;
    while (n < MAX_GUESSES && cin >> guesses[n] >> marks[n])
        n++;
    return n;
}

bool matchesAll(string word, string guesses[], string marks[], int numGuesses)
{
    for (int g = 0; g < numGuesses; g++)
        if (!can_match(word, guesses[g], marks[g]))
            return false;
    return true;
}

void printHeading(string guesses[], int numGuesses, int total)
{
    cout << "Possible guesses after ";
    for (int g = 0; g < numGuesses; g++)
    {
        if (g > 0)
            cout << ", ";
        cout << guesses[g];
    }
    cout << ": " << total << endl;
}
