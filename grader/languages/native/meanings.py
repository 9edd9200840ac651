"""What the messages of GCC, clang and their linkers mean, by a regex. The first that fits counts.

A dot stands for a quotation mark, which each compiler writes in its own way.
"""

NO_MAIN = "The file has no main function."
_NO_VALUE = "A function can reach its end without returning its value."
_FORMAT = "A % in the format of a printf or scanf does not fit the type of its argument."
_MISSING_ADDRESS = (
    r"format .*\*.?, but argument.* type .[\w ]+.( \[|$)|specifies type .[\w ]+\*. but"
)
_NEEDS_ADDRESS = "scanf needs the address of a variable: put & before its name."
_UNKNOWN = "A name is not known here. Check its spelling, its prototype and your #include lines."

ERRORS = {
    # Apple's linker also names _main as the caller of whatever else is undefined.
    r'undefined reference to .(main|w?WinMain)\b|"_main", referenced|(?m:^\s*_main, referenced)'
    r"|undefined symbol: main\b|empty translation unit|requires a translation unit": NO_MAIN,
    r"multiple definition|duplicate symbol|redefinition of|redeclar": "The same name is defined "
    "twice.",
    r"undefined reference|[Uu]ndefined symbol": "A function is declared and called but never "
    "defined. Check that its definition matches its prototype exactly.",
    r"(C\+\+ style|//) comments": "This standard of C has no // comments. Write /* like this */.",
    r"mixed declarations|mixing declarations": "In this standard of C, the variables of a block "
    "are declared at its top, before any statement.",
    r"loop initial declarations|declaration in for loop": "In this standard of C, a variable "
    "cannot be declared inside for (...). Declare it at the top of the block.",
    r"variable.length array": "In this standard, the size of an array must be a constant.",
    r"ISO C\S* (does not support|forbids)|extension|pedantic\]": "This line uses something that "
    "the assignment's standard of the language does not have.",
    r"expected .[;,]. |expected .[;,].$|or .;. before|expected .=., .,., .;.": "A semicolon is "
    "probably missing, on this line or the one before.",
    r"implicit declaration of function|call to undeclared": "A function is called before it is "
    "declared. Check its spelling, and add its #include or a prototype above.",
    r"not declared|undeclared|not a member of|does not name a type|unknown type": _UNKNOWN,
    r"at end of input|expected .\}.": "A closing brace is probably missing.",
    r"No such file|file not found|Permission denied|#include expects": "An #include names a file "
    "that is not here.",
    r"no matching function|too (few|many) arguments (to|in)|cannot convert|incompatible type for "
    r"argument|passing argument|passing .* to parameter": "The arguments of a call do not match "
    "the function's parameters.",
    r"conflicting types|ambiguating": "A function is declared in two ways that do not agree, or "
    "has the name of one in the library. Compare it with its prototype.",
    r"unused (variable|parameter|function)|but not used": "Something is declared and never used. "
    "Use it, or take it out.",
    r"no effect|value computed is not used|result unused": "A statement, or a part of one, does "
    "nothing. Is an = or a call missing?",
    r"control reaches end|does not return a value|no return statement|with no value|should return "
    r"a value": _NO_VALUE,
    r"return. with a value|should not return a value|void value not ignored": "A void function "
    "has no value to return or to use.",
    r"uninitialized": "A variable is read before it is given a value.",
    _MISSING_ADDRESS: _NEEDS_ADDRESS,
    r"arguments for format|expects a matching|conversions than|not used by format": "The number "
    "of arguments of a printf or scanf is not the number of % in its format.",
    r"format|conversion type": _FORMAT,
    r"return type (of .main.|defaults)|type (defaults|specifier missing)|.main. must return"
    r"|argument of .main.|.main. takes|has no type|defaults to .int": "A type is missing or "
    "wrong. Every function and parameter needs one, and main returns int.",
    r"different sign|signed and unsigned": "A signed number is compared with an unsigned one, such "
    "as the result of strlen. Give both the same type.",
    r"assignment used as truth|assignment as a condition": "A condition assigns with =. To "
    "compare, write ==.",
    r"suggest parentheses|comparisons like|within .\|\|.": "It is not clear which operator comes "
    "first here. Add parentheses, and join two comparisons with && or ||.",
    r"does not guard|misleading indentation|empty body|ambiguous .else.|dangling else": "The "
    "indentation does not match what the if or the loop really covers. Add braces, and look for a "
    "stray semicolon.",
    r"without a previous .if.": "An else has no if. Look for missing braces, or a semicolon "
    "after the if.",
    r"pointer and integer|(pointer|integer) from (integer|pointer)|with string literal|against a "
    r"string literal|multi-character|too long for its type|pointer to integer|integer to pointer"
    r"|empty character": "A text or a pointer is mixed up with a character or a number. One "
    "character goes in 'single quotes', and a text in \"double quotes\".",
    r"lvalue required|not assignable|with array type|invalid array assignment|read-only": "What "
    "stands left of = cannot be given a value. To compare, write ==. An array is copied item by "
    "item.",
    r"missing terminating": "A quotation mark is not closed on this line.",
    r"stray|non-ASCII|unexpected character|unknown escape": "This line has a character that does "
    "not belong in code, such as a curly quote or a lone backslash.",
    r"invalid operands|no match for .operator|invalid conversion|incompatible (pointer "
    r")?type": "The types on the two sides of an operator do not go together.",
    r"subscripted value|invalid types .*subscript|subscript (is not|has type)": "Brackets are used "
    "on something that is not an array, or with an index that is not an int.",
    r"array size missing|storage size|incomplete element|needs an explicit size|size of "
    r"array": "An array needs a size that is a whole number.",
    r"no member named|request for member": "A struct or an object has no member of that name. "
    "With a pointer, write -> in place of the dot.",
    r"is not a function|called object|cannot be used as a function": "Something that is not a "
    "function is called. Is an operator missing before the parenthesis?",
    r"may be undefined|unsequenced": "A variable is changed twice in one expression, so its value "
    "is not defined.",
    r"initializer": "A variable cannot start with this value. An array takes a list in braces.",
    r"may fall through": "A case runs on into the next. End it with break.",
    r"preprocessing directive|macro name|extra tokens|unterminated": "A line that starts with #, "
    "or a comment, is not written as it should be.",
    r"expected |extra .;.": "The compiler cannot read this line. Look for a bracket, a brace, a "
    "comma or a semicolon that is missing or extra, here or just above.",
}

# Only those that can explain a wrong answer, by the option that GCC or clang names them with.
WARNINGS = {
    r"[‘'](\w+)[’'].*\[-Wuninitialized": r"\1 is read before it is given a value",  # noqa: RUF001
    r"[‘'](\w+)[’'].*-uninitialized": r"\1 may be read before it is given a value",  # noqa: RUF001
    r"uninitialized\]": "a variable may be read before it is given a value",
    r"\[-Wreturn-type": "a function can end here without returning its value",
    rf"({_MISSING_ADDRESS}).*-Wformat": "scanf needs an address here: is an & missing?",
    r"(format .%|specifies type|arguments for format|conversions than).*-Wformat": "a % in this "
    "format does not fit its argument",
    r"assignment (used as truth|as a condition)": "this condition assigns with =; to compare, "
    "write ==",
    r"comparisons like": "a < b < c does not test that b lies between; join two comparisons with "
    "&&",
    r"\[-W(empty-body|misleading-indentation|dangling-else)": "the if or the loop here does not "
    "cover what it seems to: look at its braces and semicolons",
    r"\[-W(array-bounds|aggressive-loop|stringop-overflow)": "an index here goes outside its array",
    r"\[-Wdiv(ision)?-by-zero": "this divides by zero",
    r"\[-Wreturn-(local-addr|stack-address)": "this returns the address of a local variable, which "
    "is gone by then",
    r"\[-Wsizeof-(array-argument|pointer)": "sizeof gives the size of a pointer here, and not of "
    "the array",
    r"string literal.*\[-W(address|string-compare)": "== compares addresses here, and not the "
    "texts",
    r"\[-W(int-conversion|multichar|pointer-integer-compare)|between pointer and integer": "a text "
    "or a pointer is mixed up with a character or a number",
    r"\[-Wunused-(value|comparison)": "this has no effect",
}

# By the class of an exception and its message.
EXCEPTIONS = {
    r"out_of_range.* sto": "A number in a text is too large for its type.",
    r"out_of_range.*[Mm]ap": "A map was asked for a key that it does not have.",
    r"out_of_range": "A position was past the end of a string or a vector.",
    r"invalid_argument.* sto": "A text that is not a number was turned into one.",
    r"length_error|bad_array_new_length": "Something was made with a size that is below 0, or "
    "huge.",
    r"logic_error.*null": "A string was made from a null pointer, or from the number 0.",
    r"bad_optional_access": "An optional was asked for a value that it does not have.",
    r"bad_(any_)?cast|bad_variant": "A value was taken for a type that it does not have.",
    r"bad_function_call": "A function object was called before it was given a function.",
    r"ios_?.*failure": "A stream could not be opened, read or written.",
}

SANITIZERS = {
    "overflow on|buffer-(over|under)flow|out of bounds|insufficient "
    "space|^ABRT|negative-size": "It used an index that is outside an array or a string.",
    "heap-use-after": "It used memory after freeing it.",
    "use-after": "It used a variable after its life had ended.",
    "double-free": "It freed the same memory twice.",
    "bad-free|attempting|alloc-dealloc": "It freed memory that was not allocated in that way.",
    "null pointer": "It used a pointer that is NULL.",
    "division by zero|^FPE": "It divided by zero.",
    "integer overflow|cannot be represented": "A number grew too large for its type.",
    "without returning": "A function ended without returning its value.",
    "not a valid value": "It read a variable that was never given a value.",
    "stack-overflow": "It ran out of stack: a recursion never ends, or a local array is huge.",
    "variable length array": "It made an array whose size is not above 0.",
    "param-overlap": "It copied between two pieces of memory that overlap.",
    "^SEGV|misaligned|unknown-crash": "It used a pointer that points at nothing of its own.",
}
