/* Reads one JSON list of arguments a line, and replies as inside/python_replies.py does.
   It must build under any standard of C. */
struct grader_type {
    /* b, c, f, i, u: a truth, a char, a decimal, a signed or an unsigned number.
       p, k: a pointer, or one to what is constant. a: an array. s: a struct. m: its member. */
    char kind;
    /* For a member, `size` is its offset. `count` is of items, or of members. */
    __SIZE_TYPE__ size, count;
    const struct grader_type *inner;
    const char *name;
};
#define GRADER_TYPE(kind, size, count, inner) (&(const struct grader_type){kind, size, count, inner})
#define GRADER_NUMBER(T) GRADER_TYPE(__builtin_types_compatible_p(T, char) ? 'c' \
    : __builtin_types_compatible_p(T, _Bool) ? 'b' : (T)0.5 > 0 ? 'f' : (T)-1 < 0 ? 'i' : 'u', sizeof(T), 0, 0)
int grader_is_chosen(int), grader_next(void);
void grader_take(const struct grader_type *, void *), grader_begin(void);
void grader_result(const struct grader_type *, const void *, long length);
void grader_after(const struct grader_type *, const void *, long length);
long grader_count(const struct grader_type *, const void *);

/* The rest is compiled apart from the student's code, which may define a strlen of its own. */
#undef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#undef __STRICT_ANSI__
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef GRADER_LEAKS
void grader_watch(int), grader_keep(const void *), grader_check_leaks(void);
#else
static void grader_watch(int on) {}
static void grader_keep(const void *block) {}
static void grader_check_leaks(void) {}
#endif

typedef const struct grader_type *Type;
enum { ROOM = 4096, MOST_DEPTH = 200, MOST_ITEMS = 100000, SHORT_RUN = 1000 };
enum { UNKNOWN = -1, SINGLE = -2, TEXT = -3 };
/* What was passed, so that it can be told again in the same form. */
static struct given { void *at; Type type; long count; char kind; } *given;
static size_t given_count, given_room, reply_size, reply_room, call_count;
static char *next, *reply;
static const char *divider;
static FILE *replies;


static void say(const char *format, ...) {
    va_list values;
    if (reply_size + 300 > reply_room) reply = realloc(reply, reply_room = 2 * reply_room + 1000);
    va_start(values, format);
    reply_size += vsnprintf(reply + reply_size, 300, format, values);
    va_end(values);
}

static size_t size_of(Type type) {
    return type->kind == 'a' ? type->count * size_of(type->inner) : type->size;
}

static void note(void *at, Type type, long count) {
    if (given_count == given_room) given = realloc(given, (given_room = 2 * given_room + 16) * sizeof *given);
    given[given_count++] = (struct given){at, type, count, type->kind};
}

/* Most are asked for in the order in which they were noted. */
static long noted(const void *at, Type type) {
    static size_t last;
    size_t step;
    for (step = 0; step < given_count; step++, last++)
        if (last %= given_count, given[last].at == at && given[last].type == type) return given[last].count;
    return UNKNOWN;
}

static char peek(void) {
    while (*next == ',' || *next == ':' || *next == ' ') next++;
    return *next;
}

/* How long it is. No more than `room` of it is written. */
static size_t take_text(char *text, size_t room) {
    size_t length = 0;
    unsigned code;
    for (peek(), next++; *next != '"'; next++, length++) {
        char letter = *next;
        if (letter == '\\') switch (letter = *++next) {
            case 'n': letter = '\n'; break;
            case 'r': letter = '\r'; break;
            case 't': letter = '\t'; break;
            case 'b': letter = '\b'; break;
            case 'f': letter = '\f'; break;
            case 'u': {
                char digits[5] = {0};
                for (code = 0; code < 4; code++) digits[code] = *++next;
                letter = strtol(digits, 0, 16);
            }
        }
        if (length < room) text[length] = letter;
    }
    next++;
    return length;
}

/* Passes over one value. For a list, this is its length. */
static size_t skip(void) {
    size_t count = 0;
    if (peek() == '"') return take_text(0, 0);
    if (*next != '[' && *next != '{') while (*next != ',' && *next != ']' && *next != '}') next++;
    else {
        for (next++; peek() != ']' && *next != '}'; count++) skip();
        next++;
    }
    return count;
}

static void take_number(Type type, void *at) {
    char letter, *start = next;
    long double value = *next == 't';
    unsigned long long whole;
    if (*next == '"') take_text(&letter, 1), value = letter;
    else if (*next == 't' || *next == 'f') skip();
    else value = strtold(next, &next);
    /* A long double may be too short for the largest whole numbers. */
    whole = value > 1e15L ? strtoull(start, 0, 10) : value < -1e15L ? strtoll(start, 0, 10) : (long long)value;
    if (type->kind == 'b') *(_Bool *)at = value != 0;
    else if (type->kind != 'f') switch (type->size) {
        case 1: *(unsigned char *)at = whole; break;
        case 2: *(unsigned short *)at = whole; break;
        case 4: *(unsigned *)at = whole; break;
        default: *(unsigned long long *)at = whole;
    }
    else if (type->size == sizeof(float)) *(float *)at = value;
    else if (type->size == sizeof(double)) *(double *)at = *start == '"' || *start == 't' ? value : strtod(start, 0);
    else *(long double *)at = value;
}

static void take_items(Type type, char *at, size_t room) {
    size_t count = 0;
    if (*next == '"') take_text(at, room), note(at, type, TEXT);
    else if (*next != '[') note(at, type, SINGLE), grader_take(type->inner, at);
    else {
        size_t entry = (note(at, type, 0), given_count - 1);
        for (next++; peek() != ']';)
            count < room ? grader_take(type->inner, at + count++ * size_of(type->inner)) : (void)skip();
        next++, given[entry].count = count;
    }
}

static void take_struct(Type type, char *at) {
    size_t index, letter;
    for (index = 0; index < type->size; index++) at[index] = 0;
    for (next++; peek() != '}';) {
        char name[200] = {0};
        take_text(name, sizeof name - 1);
        for (index = 0; index < type->count; index++) {
            Type member = &type->inner[index];
            for (letter = 0; name[letter] && name[letter] == member->name[letter];) letter++;
            if (name[letter] == member->name[letter]) grader_take(member->inner, at + member->size);
        }
    }
    next++;
}

void grader_take(Type type, void *at) {
    char first = peek(), *start = next;
    if (type->kind == 's') take_struct(type, at);
    else if (type->kind == 'a') take_items(type, at, type->count);
    else if (type->kind != 'p' && type->kind != 'k') take_number(type, at);
    else if (first == 'n') skip(), *(void **)at = 0;
    else {
        size_t count = first == '[' ? skip() : first == '"' ? skip() + 1 + ROOM * (type->kind == 'p') : 1;
        if (count < type->count) count = type->count;
        next = start;
        take_items(type, *(char **)at = calloc(count, size_of(type->inner)), count);
    }
}

static long long whole_at(Type type, const void *at) {
    int is_signed = type->kind == 'i';
    switch (type->size) {
        case 1: return is_signed ? *(signed char *)at : *(unsigned char *)at;
        case 2: return is_signed ? *(short *)at : *(unsigned short *)at;
        case 4: return is_signed ? (long long)*(int *)at : *(unsigned *)at;
    }
    return *(long long *)at;
}

long grader_count(Type type, const void *at) {
    long long count = type->inner ? grader_count(type->inner, *(void **)at) : whole_at(type, at);
    return count < 0 ? 0 : count > MOST_ITEMS ? MOST_ITEMS : count;
}

static void put_text(const char *text, size_t most) {
    say("\"");
    for (; most-- && *text; text++)
        say((unsigned char)*text < 32 || *text == '"' || *text == '\\' ? "\\u%04x" : "%c", *text);
    say("\"");
}

static void put_decimal(Type type, const void *at) {
    int is_single = type->size == sizeof(float);
    double value = is_single ? *(float *)at : type->size == sizeof(double) ? *(double *)at : *(long double *)at;
    if (value != value) say("NaN");
    else if (value - value != 0) say(value < 0 ? "-Infinity" : "Infinity");
    else say(is_single ? "{\"$float\":%.17g}" : "%.17g", value);
}

static void put(Type type, const char *at, long length, int depth);

static void put_items(Type type, const char *at, long count, long length, int depth) {
    long index;
    if (count == UNKNOWN && type->inner->kind == 'c') count = TEXT;
    if (count == UNKNOWN && type->kind == 'a') count = type->count;
    if (count == UNKNOWN) count = length, length = UNKNOWN;
    if (count == TEXT) put_text(at, type->kind == 'a' ? type->count : (size_t)-1);
    else if (count == SINGLE || (count == UNKNOWN && type->inner->kind == 's')) put(type->inner, at, length, depth);
    else if (count == UNKNOWN) say("{\"$opaque\":\"pointer\"}");
    else {
        for (say("["), index = 0; index < count; index++)
            say(index ? "," : ""), put(type->inner, at + index * size_of(type->inner), length, depth);
        say("]");
    }
}

static void put(Type type, const char *at, long length, int depth) {
    size_t index;
    switch (depth++ > MOST_DEPTH ? '?' : type->kind) {
        case 'b': say(*at ? "true" : "false"); break;
        case 'c': *at ? put_text(at, 1) : say("\"\\u0000\""); break;
        case 'f': put_decimal(type, at); break;
        case 'i': say("%lld", whole_at(type, at)); break;
        case 'u': say("%llu", whole_at(type, at)); break;
        case 'a': put_items(type, at, noted(at, type), length, depth); break;
        case 'k': case 'p':
            /* A null pointer is as good as any other for no items. */
            if (!(at = *(char **)at)) say(length == 0 && type->inner->kind != 'c' ? "[]" : "null");
            else grader_keep(at), put_items(type, at, noted(at, type), length, depth);
            break;
        case 's':
            for (say("{"), index = 0; index < type->count; index++) {
                Type member = &type->inner[index];
                say(index ? ",\"%.200s\":" : "\"%.200s\":", member->name);
                put(member->inner, at + member->size, length, depth);
            }
            say("}");
            break;
        default: say("{\"$opaque\":\"value\"}");
    }
}

void grader_result(Type type, const void *at, long length) {
    grader_watch(0);
    say("[");
    type ? put(type, at, length, 0) : say("null");
}

void grader_after(Type type, const void *at, long length) {
    say(","), put(type, at, length, 0);
}

void grader_begin(void) {
    if (divider) fputs(divider, stdout), fflush(stdout);
    grader_watch(1);
}

int grader_is_chosen(int number) {
    const char *choice = getenv("GRADER_CALL"), *path = getenv("GRADER_REPLIES");
    FILE *calls;
    long size;
    if (!choice || strtol(choice, 0, 10) != number) return 0;
    calls = fopen("_calls.txt", "rb");
    fseek(calls, 0, SEEK_END), size = ftell(calls), fseek(calls, 0, SEEK_SET);
    fread(next = calloc(size + 1, 1), 1, size, calls);
    replies = path ? fopen(path, "ab") : fdopen(3, "w");
    divider = getenv("GRADER_DIVIDER");
    if (!divider && !path) freopen("/dev/null", "w", stdout);
    fputs("{}\n", replies), fflush(replies);
    return 1;
}

int grader_next(void) {
    if (call_count++) {
        grader_check_leaks();
        say("]\n"), fwrite(reply, 1, reply_size, replies), fflush(replies);
        /* A function may keep or free what it is given, so only a long run takes texts back. */
        while (given_count--)
            if (call_count > SHORT_RUN && given[given_count].count == TEXT && given[given_count].kind == 'p')
                free(given[given_count].at);
        given_count = reply_size = 0, next += 2;
    }
    if (*next++ != '[') exit(0);
    return 1;
}
