/* No for, no while, no vector<string>, no sizeof, no printf. */
#include <iostream>
#include <string>
#include <cassert>
using namespace std;

static void run_checks();
bool can_match(string possible_answer, string guess, string letter_matches);
static bool has(const string& s, char c, size_t from = 0);
static bool fits_from(const string& w, const string& g, const string& m, size_t i);
static int  slurp(string* into);
static int  sift(string* w, int n, const string& g, const string& m, int from, int to);
static int  turns(string* w, int n, const char* glue);
static void spill(const string* w, int n);

int
main ()
  {
    // checks come before anything else
    run_checks ();
    string w[3000];
    int n = slurp (w);
    cout << "Possible guesses " "after ";
    n = turns (w, n, "");
    cout << ':' << ' ' << n << '\n';
    spill (w, n);
    return 0;
  }

static void
run_checks ()
  {
    assert (can_match ("abcde", "axbxf", ".-\?--"));
    assert (! can_match ("abcde", "axbxd", ".-\?--"));   // the d is in there
    assert (can_match ("abcde",
                       "easty",
                       "\?\?---"));
    assert (! can_match ("abcde", "abcdf", "....."));
    assert (can_match ("abcde", "uvwxy", "-----"));
  }

bool
can_match (string possible_answer, string guess, string letter_matches)
  { return fits_from (possible_answer, guess, letter_matches, 0); }

static bool
has (const string& s, char c, size_t from)
  { return from < s.size () && (s[from] == c || has (s, c, from + 1)); }

static bool
fits_from (const string& w, const string& g, const string& m, size_t i)
  {
    return i == g.size ()
        || ((m[i] == '.' ? w[i] == g[i]
           : m[i] == '-' ? ! has (w, g[i])
           :               w[i] != g[i] && has (w, g[i]))
            && fits_from (w, g, m, i + 1));
  }

static int
slurp (string* into)
  { return cin >> *into && *into != "END" ? 1 + slurp (into + 1) : 0; }

static int
sift (string* w, int n, const string& g, const string& m, int from, int to)
  {
    if (from == n) return to;
    if (can_match (w[from], g, m)) w[to++].swap (w[from]);
    return sift (w, n, g, m, from + 1, to);
  }

/* Echoes each guess into the heading as it is applied. */
static int
turns (string* w, int n, const char* glue)
  {
    string g, m;
    if (! (cin >> g >> m)) return n;
    cout << glue << g;
    return turns (w, sift (w, n, g, m, 0, 0), ", ");
  }

static void
spill (const string* w, int n)
  {
    if (n == 0) return;
    cout << *w << '\n';
    spill (w + 1, n - 1);
  }
