#include <cassert>
#include <iostream>
#include <string>

using std::string;

typedef bool (*Rule)(const string &, char, int);
typedef bool (*Matcher)(string, string, string);

struct Job {
    string word[3000];
    string turn[10][2];
    int words, turns;
};

void run_checks();
bool can_match(string possible_answer, string guess, string letter_matches);
bool green(const string &, char, int), yellow(const string &, char, int), grey(const string &, char, int);
bool (*rule_for(char mark))(const string &, char, int);
void keep_if(Job *job, Matcher accepts);
void input(Job *), process(Job *), output(Job *);

void (*const PIPELINE[])(Job *) = {input, process, output, nullptr};

int main() {
    run_checks();
    Job job = {};
    for (int stage = 0; PIPELINE[stage]; stage++)
        (*PIPELINE[stage])(&job);
    return 0;
}

bool green(const string &w, char c, int at) { return w[at] == c; }
bool grey(const string &w, char c, int) { return w.find_first_of(c) == w.npos; }
bool yellow(const string &w, char c, int at) { return !green(w, c, at) && !grey(w, c, at); }

bool (*rule_for(char mark))(const string &, char, int) {
    static const Rule table[] = {&green, &yellow, &grey};
    return table[string(".?-").find(mark)];
}

bool can_match(string possible_answer, string guess, string letter_matches) {
    int at = 5;
    while (at--)
        if (!rule_for(letter_matches[at])(possible_answer, guess[at], at))
            return false;
    return true;
}

void input(Job *job) {
    string a, b;
    while (std::cin >> a && a != "END")
        job->word[job->words++] = a;
    for (; std::cin >> a >> b; job->turns++) {
        job->turn[job->turns][0] = a;
        job->turn[job->turns][1] = b;
    }
}

void keep_if(Job *job, Matcher accepts) {
    int kept = 0;
    for (int w = 0; w < job->words; w++) {
        int t = 0;
        while (t < job->turns && accepts(job->word[w], job->turn[t][0], job->turn[t][1]))
            t++;
        if (t == job->turns)
            job->word[kept++] = job->word[w];
    }
    job->words = kept;
}

void process(Job *job) { keep_if(job, &can_match); }

void output(Job *job) {
    std::cout << "Possible guesses after ";
    for (int t = 0; t < job->turns; t++)
        std::cout << job->turn[t][0] << (t + 1 < job->turns ? ", " : "");
    std::cout << ": " << job->words << "\n";
    for (int w = 0; w < job->words; w++)
        std::cout << job->word[w] << "\n";
}

void run_checks() {
    assert( can_match("abcde", "axbxf", ".-\?--"));
    assert(!can_match("abcde", "axbxd", ".-\?--"));
    assert( can_match("abcde", "easty", "\?\?---"));
    assert(!can_match("abcde", "abcdf", "....."));
    assert( can_match("abcde", "uvwxy", "-----"));
    assert(rule_for('?') == yellow);
}
