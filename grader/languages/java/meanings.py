"""What javac's messages mean, by a regex, and what Java's exceptions do, by their name."""

ERRORS = {
    r"class (\w+) is public, should be declared": r"A public class must have the name of its file. "
    r"Give the class \1 the name of the file that this assignment asks for.",
    r"'[;]' expected": "A semicolon is probably missing, on this line or the one before.",
    r"end of file while parsing": "A closing brace is probably missing.",
    r"class, interface, .*expected|unnamed classes|implicitly declared classes": "This line stands "
    "outside any class. Look for a closing brace too many above it.",
    r"cannot find symbol.*class": "A class is not known here. Check its spelling and its capitals, "
    "and whether an import is missing.",
    r"cannot find symbol.*method": "There is no method of that name here. Check its spelling, its "
    "capitals and its parameters.",
    r"cannot find symbol": "A name is not known here. Check its spelling, and that it is declared "
    "before this line and in this block.",
    r"package \S+ does not exist": "A package is not known. Check the spelling and the capitals of "
    "this line, and that it is part of Java or of your upload.",
    r"possible lossy conversion": "A number does not fit the type that it is put into. Use the "
    "wider type, or a cast.",
    r"incompatible types|incomparable types|bad operand": "A value does not have the type that is "
    "needed here.",
    r"missing return statement": "A method can reach its end without returning its value.",
    r"might not have been initialized|not initialized in": "A variable may be read before it is "
    "given a value.",
    r"non-static .* static context": "A static method, such as main, uses something that belongs "
    "to an object. Make that static too, or make an object first.",
    r"is already defined|duplicate class": "The same name is defined twice.",
    r"cannot be applied to|no suitable (method|constructor)": "The arguments of a call do not "
    "match the parameters.",
    r"unreported exception": "This can throw an exception that is neither caught nor declared. Add "
    "try and catch, or throws.",
    r"unreachable statement": "This line can never run. Look for a return, a break or an endless "
    "loop just above it.",
    r"is not abstract and does not override|does not override or implement|cannot implement": "A "
    "method that the interface or the parent class asks for is missing, or is declared "
    "differently.",
    r"has private access|is not public in": "Something private is used from outside its class.",
    r"'else' without 'if'": "An else has no if. Look for missing braces, or a semicolon after "
    "the if.",
    r"unclosed": "A quotation mark or a comment is not closed.",
    r"return type required": "A method needs a return type, and a constructor the name of its "
    "class.",
    r"cannot be dereferenced|array required": "A dot or brackets are used on a value that has "
    "none.",
    r"illegal character|unmappable": "This line has a character that does not belong in code, such "
    "as a curly quote.",
    r"not supported in -source|preview feature": "This line needs a newer Java than the "
    "assignment's.",
    r"illegal start|not a statement|expected": "The compiler cannot read this line. Look for a "
    "bracket, a brace or a semicolon that is missing or extra, here or just above.",
}
WARNINGS = {
    r"\[divzero": "this divides by zero",
    r"\[empty": "a semicolon ends this if, so what follows always runs",
    r"\[fallthrough": "the case above runs on into this one: is a break missing?",
}
_OUTSIDE = "An index was outside {}. The last one is its length minus 1."
EXCEPTIONS = {
    "ArithmeticException": "A whole number was divided by zero, or a result was not exact.",
    "ArrayIndexOutOfBoundsException": _OUTSIDE.format("an array"),
    "ClassCastException": "An object was cast to a class that it is not of.",
    "ConcurrentModificationException": "A collection was changed while a loop went over it.",
    "FileNotFoundException": "It opened a file that is not there. The assignment's files and those "
    "that you upload lie beside your program.",
    "IllegalFormatConversionException": "A % in a format does not fit the type of its argument.",
    "IndexOutOfBoundsException": _OUTSIDE.format("a list"),
    "InputMismatchException": "A Scanner was asked for a number, and the input had something else.",
    "MissingFormatArgumentException": "A format has more % than it has arguments.",
    "NegativeArraySizeException": "An array was made with a size below 0.",
    "NoSuchElementException": "It asked for more input, or more items, than there were.",
    "NullPointerException": "A variable that holds null was used as if it held an object.",
    "NumberFormatException": "A text that is not a number was turned into one.",
    "StackOverflowError": "A method kept calling itself and never stopped.",
    "StringIndexOutOfBoundsException": _OUTSIDE.format("a string"),
    "UnsupportedOperationException": "It changed a list or a map that cannot be changed, or called "
    "a method that is not written yet.",
}
SECOND_SCANNER = (
    "It makes a second Scanner on System.in. The first has already taken all of the input, so the "
    "second finds none. Make one Scanner, and use it everywhere."
)
CLOSED_SCANNER = "Closing a Scanner closes System.in for good. Close it only at the very end."
