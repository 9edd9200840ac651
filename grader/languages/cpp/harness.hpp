// Reads one JSON list of arguments a line, and replies as inside/python_replies.py does.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <type_traits>
#ifdef GRADER_LISTS
#include <vector>
#endif

#ifdef GRADER_LEAKS
void grader_watch(int), grader_keep(const void *), grader_check_leaks();
#else
static void grader_watch(int) {}
static void grader_keep(const void *) {}
static void grader_check_leaks() {}
#endif

namespace grader_harness {
static std::FILE *calls, *replies;
static std::string reply;

// These pass as a string, a C string or a char, whichever the function takes.
struct Text : std::string {
    operator char *() { return data(); }
};
struct Letter : Text {
    operator char() const { return front(); }
};

static void flush_all() {
#if defined(_GLIBCXX_IOSTREAM) || defined(_LIBCPP_IOSTREAM)
    std::cout.flush();
#endif
}

static char peek() {
    auto next = std::getc(calls);
    while (next == ',') next = std::getc(calls);
    return static_cast<char>(std::ungetc(next, calls));
}
static void take(std::string &text) {
    peek(), std::getc(calls);
    for (auto next = std::getc(calls); next != '"'; next = std::getc(calls)) {
        if (next == '\\') switch (next = std::getc(calls)) {
            case 'n': next = '\n'; break;
            case 'r': next = '\r'; break;
            case 't': next = '\t'; break;
            case 'b': next = '\b'; break;
            case 'f': next = '\f'; break;
            case 'u': unsigned code; std::fscanf(calls, "%4x", &code), next = code;
        }
        text += static_cast<char>(next);
    }
}
static void take(char &letter) {
    std::string text;
    take(text), letter = text[0];
}
template <class T> std::enable_if_t<std::is_arithmetic_v<T>> take(T &number) {
    long double read = peek() == 't';
    if (read || peek() == 'f') std::fscanf(calls, "%*[a-z]");
    else std::fscanf(calls, "%Lf", &read);
    number = static_cast<T>(read);
}

static void put(const std::string &text) {
    reply += '"';
    for (unsigned char letter : text) {
        char escape[8];
        std::snprintf(escape, 8, letter < 32 || letter == '"' || letter == '\\' ? "\\u%04x" : "%c", letter);
        reply += escape;
    }
    reply += '"';
}
template <class T> std::enable_if_t<std::is_arithmetic_v<T>> put(T value) {
    if constexpr (std::is_same_v<T, bool>) reply += value ? "true" : "false";
    else if constexpr (std::is_same_v<T, char>) put(std::string(1, value));
    else if constexpr (std::is_integral_v<T>) reply += std::to_string(value);
    else if (value != value) reply += "NaN";
    else if (value - value != 0) reply += value < 0 ? "-Infinity" : "Infinity";
    else {
        char digits[32];
        std::snprintf(digits, 32, "%.17g", static_cast<double>(value));
        reply += std::is_same_v<T, float> ? "{\"$float\":" + std::string(digits) + "}" : digits;
    }
}
template <class T, class = std::enable_if_t<!std::is_convertible_v<T, std::string>>>
auto put(const T &items) -> decltype(items.begin(), void()) {
    reply += '[';
    for (const auto &item : items) put(item), reply += ',';
    if (reply.back() == ',') reply.pop_back();
    reply += ']';
}

static void put(const char *text) {
    grader_keep(text);
    if (text) put(std::string(text));
    else reply += "null";
}
static void put(const Text &text) { put(static_cast<const std::string &>(text)); }

// The type of an argument: as the function declares it, where the usual one would not pass.
template <class... T> struct Types {};
template <class R, class... P> Types<P...> parameters(int, R (*)(P...));
template <class Probe> auto declared(Probe probe, int) -> decltype(probe(0));
template <class Probe> Types<> declared(Probe, long);
template <class T> constexpr bool is_number = std::is_arithmetic_v<T> && !std::is_same_v<std::remove_cv_t<T>, char>;
template <class Declared, class Usual, class = void> struct Holder { using Type = Usual; };
template <int N, class Declared, class Usual> struct Nth { using Type = Usual; };
template <int N, class First, class... Rest, class Usual>
struct Nth<N, Types<First, Rest...>, Usual>
    : std::conditional_t<N == 0, Holder<First, Usual>, Nth<N - 1, Types<Rest...>, Usual>> {};
template <int N, class Declared, class Usual> using Argument = typename Nth<N, Declared, Usual>::Type;

template <class T> struct Filled {
    T value;
    operator T *() { return &value; }
};
template <class T> void take(Filled<T> &filled) { take(filled.value); }
template <class T> void put(const Filled<T> &filled) { put(filled.value); }
// Text with room to grow.
struct Buffer {
    std::string text;
    operator char *() { return text.data(); }
};
static void take(Buffer &buffer) { take(buffer.text), buffer.text.append(4096, '\0'); }
static void put(const Buffer &buffer) { put(buffer.text.c_str()); }

template <class T, class Usual>
struct Holder<T &, Usual, std::enable_if_t<is_number<T> && !std::is_const_v<T> && is_number<Usual>>> { using Type = T; };
template <class T, class Usual>
struct Holder<T *, Usual, std::enable_if_t<is_number<T> && is_number<Usual>>> { using Type = Filled<std::remove_cv_t<T>>; };
template <> struct Holder<char &, Letter> { using Type = char; };
template <> struct Holder<char *, Text> { using Type = Buffer; };
template <> struct Holder<char *, Letter> { using Type = Buffer; };

#ifdef GRADER_LISTS
// What a list's items are, and what else a function may take them for.
template <class T> struct Items { using Usual = T; using Other = long double; };
template <> struct Items<int> { using Usual = int; using Other = double; };
template <> struct Items<Text> { using Usual = std::string; using Other = long double; };
template <> struct Items<Letter> { using Usual = std::string; using Other = char; };

// Passes as a vector or as an array, whichever the function takes.
template <class T> struct List : std::vector<typename Items<T>::Usual> {
    using Other = typename Items<T>::Other;
    std::vector<Other> other;
    bool converted = false;

    operator typename Items<T>::Usual *() { return this->data(); }
    operator Other *() { return convert().data(); }
    operator std::vector<Other> &() { return convert(); }
    std::vector<Other> &convert() {
        for (auto &item : *this) {
            if constexpr (std::is_same_v<T, Letter>) other.push_back(item.front());
            else if constexpr (std::is_arithmetic_v<T>) other.push_back(item);
        }
        converted = true;
        return other;
    }
};
template <class T> struct Items<List<T>> {
    using Usual = std::vector<typename Items<T>::Usual>;
    using Other = long double;
};
template <class Item> void take(std::vector<Item> &items) {
    for (peek(), std::getc(calls); peek() != ']';) {
        Item item{};
        take(item), items.push_back(item);
    }
    std::getc(calls);
}
template <class T> void put(const List<T> &items) {
    const std::vector<typename Items<T>::Usual> &usual = items;
    items.converted ? put(items.other) : put(usual);
}

// An array of numbers, or of rows of them. A vector<bool> would have no address to pass.
template <class T> struct Array {
    struct Item { T value; };
    std::vector<Item> items;
    std::size_t width = 0;
    operator T *() { return items.empty() ? nullptr : &items[0].value; }
};
static std::size_t widest;
template <class T, std::size_t N> void take(T (&row)[N]) {
    std::vector<T> items;
    take(items);
    for (std::size_t at = 0; at < N && at < items.size(); at++) row[at] = items[at];
    widest = items.size() < N ? items.size() : N;
}
template <class T> void take(Array<T> &array) {
    for (peek(), std::getc(calls); peek() != ']';) take(array.items.emplace_back().value);
    std::getc(calls), array.width = widest;
}
template <class T> void put(const Array<T> &array) {
    reply += '[';
    for (const auto &item : array.items) {
        if constexpr (std::is_array_v<T>) put(std::vector(item.value, item.value + array.width));
        else put(item.value);
        reply += ',';
    }
    if (reply.back() == ',') reply.pop_back();
    reply += ']';
}

template <class T, class Usual> constexpr bool are_numbers = is_number<T> && is_number<Usual>;
template <class T, class Usual> constexpr bool are_numbers<std::vector<T>, List<Usual>> = are_numbers<T, Usual>;
template <class T, std::size_t N, class Usual> constexpr bool are_numbers<T[N], List<Usual>> = are_numbers<T, Usual>;
template <class T, class Usual>
struct Holder<T *, List<Usual>, std::enable_if_t<are_numbers<std::remove_cv_t<T>, Usual>>> { using Type = Array<std::remove_cv_t<T>>; };
template <class T, class Usual>
struct Holder<T, List<Usual>, std::enable_if_t<are_numbers<std::decay_t<T>, List<Usual>>>> { using Type = std::decay_t<T>; };
#endif

template <class Call> void answer(Call call) {
    grader_watch(1);
    if constexpr (std::is_void_v<decltype(call())>) call(), reply += "null";
    else put(call());
    grader_watch(0);
}

template <class T> auto message_of(const T *error) -> decltype(std::string(error->what())) {
    return error->what();
}
static std::string message_of(const void *) { return ""; }

template <class T> void caught(std::string kind, const T *error) {
    kind = '"' + kind.substr(kind.rfind(':') + 1) + '"';
    reply = "{\"raised\":" + kind + ",\"bases\":[" + kind + "],\"message\":";
    put(message_of(error));
}

static struct Start {
    Start() {
        const char *choice = std::getenv("GRADER_CALL"), *path = std::getenv("GRADER_REPLIES");
        if (!choice) return;
        calls = std::fopen("_calls.txt", "rb");
        replies = path ? std::fopen(path, "ab") : fdopen(3, "w");
        const char *divider = std::getenv("GRADER_DIVIDER");
        if (!divider && !path) std::freopen("/dev/null", "w", stdout);
        std::fputs("{}\n", replies), std::fflush(replies);
        while (std::getc(calls) == '[') {
            reply = "[";
            if (divider) flush_all(), std::fputs(divider, stdout), std::fflush(stdout);
            switch (std::atoi(choice)) { /*CASES*/ }
            std::getc(calls), std::getc(calls), grader_check_leaks();
            reply += reply.front() == '[' ? "]\n" : "}\n";
            std::fputs(reply.c_str(), replies), std::fflush(replies);
        }
        std::exit(0);
    }
} start;
}
