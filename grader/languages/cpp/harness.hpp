// Reads one JSON list of arguments a line, and replies as inside/python_replies.py does.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <type_traits>
#ifdef GRADER_LISTS
#include <vector>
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
static void take(bool &truth) {
    truth = peek() == 't';
    std::fscanf(calls, "%*[a-z]");
}
template <class T> std::enable_if_t<std::is_arithmetic_v<T>> take(T &number) {
    long double read;
    peek(), std::fscanf(calls, "%Lf", &read), number = static_cast<T>(read);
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
        Item item;
        take(item), items.push_back(item);
    }
    std::getc(calls);
}
template <class T> void put(const List<T> &items) {
    const std::vector<typename Items<T>::Usual> &usual = items;
    items.converted ? put(items.other) : put(usual);
}
#endif

template <class Call> void answer(Call call) {
    if constexpr (std::is_void_v<decltype(call())>) call(), reply += "null";
    else put(call());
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
            std::getc(calls), std::getc(calls);
            reply += reply.front() == '[' ? "]\n" : "}\n";
            std::fputs(reply.c_str(), replies), std::fflush(replies);
        }
        std::exit(0);
    }
} start;
}
