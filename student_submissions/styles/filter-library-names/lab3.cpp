// We can't use std::vector or std::set so I made my own stuff.
#include <iostream>
#include <string>
#include <cassert>
using std::cin; using std::cout; using std::endl; using std::string;

struct pair { string first; string second; };
struct set { bool map[256]; };

string list[3000];
int count = 0;
pair queue[10];
int size = 0;

void run_checks();
bool can_match(string possible_answer, string guess, string letter_matches);
set make_set(string array);
void read();
void remove_if(pair tuple);
string format(int stack);
void print(string vector);

int main()
{
   run_checks();
   read();
   for (int i = 0; i < size; i++) remove_if(queue[i]);
   print(format(count));
   for (int i = 0; i < count; i++) print(list[i]);
}

set make_set(string array)
{
   set bitset = {};
   for (unsigned char c : array) bitset.map[c] = true;
   return bitset;
}

bool can_match(string possible_answer, string guess, string letter_matches)
{
   set letters = make_set(possible_answer);
   string result = "-----";
   for (int i = 0; i < 5; i++)
   {
      if (letters.map[(unsigned char) guess[i]]) result[i] = '?';
      if (possible_answer[i] == guess[i]) result[i] = '.';
   }
   return result == letter_matches;
}

void read()
{
   string next;
   while (cin >> next && next != "END") list[count++] = next;
   pair any;
   while (cin >> any.first >> any.second) queue[size++] = any;
}

void remove_if(pair tuple)
{
   int end = count;
   count = 0;
   for (int iterator = 0; iterator < end; iterator++)
      if (can_match(list[iterator], tuple.first, tuple.second))
         list[count++] = list[iterator];
}

string format(int stack)
{
   string deque = "Possible guesses after ";
   for (int i = 0; i < size; i++)
   {
      if (i > 0) deque += ", ";
      deque += queue[i].first;
   }
   return deque + ": " + std::to_string(stack);
}

void print(string vector)
{
   cout << vector << endl;
}

void run_checks()
{
   assert( can_match("abcde", "axbxf", ".-\?--"));
   assert(!can_match("abcde", "axbxd", ".-\?--"));
   assert( can_match("abcde", "easty", "\?\?---"));
   assert(!can_match("abcde", "abcdf", "....."));
   assert( can_match("abcde", "uvwxy", "-----"));

   // my own, one feature at a time
   assert(make_set("hello").map[(int) 'h']);
   assert(!make_set("hello").map[(int) 'z']);

   assert(can_match("hello", "hello", "....."));
   assert(!can_match("hello", "hello", "....\?"));
   assert(!can_match("hello", "hello", "....-"));

   assert(can_match("hello", "lxxxx", "\?----"));
   assert(!can_match("hello", "xxlxx", "--\?--"));

   assert(can_match("hello", "ooooo", "\?\?\?\?."));
   assert(!can_match("hello", "ooooo", "----."));
}
