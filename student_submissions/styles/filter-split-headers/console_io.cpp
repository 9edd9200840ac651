#include "console_io.h"
#include <iostream>
using namespace std;

int read_words(string words[])
{
    int n = 0;
    for (string w; cin >> w && w != "END";)
        words[n++] = w;
    return n;
}

int read_guesses(string guesses[], string codes[])
{
    int n = 0;
    while (n < GUESS_LIMIT && cin >> guesses[n] >> codes[n])
        n++;
    return n;
}

void write_heading(const string guesses[], int n, int total)
{
    cout << "Possible guesses after ";
    for (int i = 0; i < n; i++)
        cout << (i ? ", " : "") << guesses[i];
    cout << ": " << total << endl;
}

void write_words(const string words[], int n)
{
    for (int i = 0; i < n; i++)
        cout << words[i] << endl;
}
