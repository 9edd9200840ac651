"""What C and C++ share: one family of compilers, their messages, and most of a grammar."""
