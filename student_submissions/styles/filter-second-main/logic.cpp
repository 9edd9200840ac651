#include <cassert>
#include "logic.h"

int occurrences(string text, char letter) {
	int n = 0;
	for (char c : text) n += c == letter;
	return n;
}

bool can_match(string possible_answer, string guess, string letter_matches) {
	int problems = 0;
	for (int i = 0; i <= 4; i++) {
		int n = occurrences(possible_answer, guess[i]);
		bool same = possible_answer[i] == guess[i];
		if (letter_matches[i] == '.' && !same) problems++;
		if (letter_matches[i] == '-' && n > 0) problems++;
		if (letter_matches[i] == '?' && (same || n == 0)) problems++;
	}
	return problems == 0;
}

void run_checks(void) {
	assert( can_match("abcde", "axbxf", ".-\?--"));
	assert(!can_match("abcde", "axbxd", ".-\?--"));
	assert( can_match("abcde", "easty", "\?\?---"));
	assert(!can_match("abcde", "abcdf", "....."));
	assert( can_match("abcde", "uvwxy", "-----"));
}
