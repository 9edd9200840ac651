// A program of its own: link it with logic.cpp and leave out solver.cpp.
#include <cassert>
#include <iostream>
#include "logic.h"

void test_counting();
void test_repeats();

int main() {
	run_checks();
	test_counting();
	test_repeats();
	cout << "all tests passed" << endl;
}

void test_counting() {
	assert(occurrences("geese", 'e') == 3);
}

void test_repeats() {
	assert(can_match("crate", "sweep", "--\?\?-"));
	assert(!can_match("crate", "sweep", "--\?--"));
}
