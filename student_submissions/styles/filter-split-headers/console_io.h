#pragma once
#include <string>

const int WORD_LIMIT = 3000;
const int GUESS_LIMIT = 10;

int read_words(std::string[]);
int read_guesses(std::string[], std::string[]);
void write_heading(const std::string[], int, int);
void write_words(const std::string[], int);
