#include <iostream>
#include "logic.h"

int fill(string words[]);
string play(string words[], int n);
void finish(string words[], int n, string tried);

int main(int, char **) {
	run_checks();
	string words[3000];
	int n = fill(words);
	finish(words, n, play(words, n));
}

int fill(string words[]) {
	int n = -1;
	do cin >> words[++n];
	while (cin && words[n] != "END");
	return n;
}

// Words that get ruled out turn into empty strings.
string play(string words[], int n) {
	string tried, guess, code;
	while (cin >> guess >> code) {
		tried += tried.empty() ? guess : ", " + guess;
		for (int i = 0; i < n; i++)
			if (words[i] != "" && !can_match(words[i], guess, code)) words[i].clear();
	}
	return tried;
}

void finish(string words[], int n, string tried) {
	string body;
	for (int i = 0; i < n; i++)
		if (words[i] != "") body += words[i] + "\n";
	cout << "Possible guesses after " + tried + ": " + to_string(occurrences(body, '\n')) << "\n" << body;
}
