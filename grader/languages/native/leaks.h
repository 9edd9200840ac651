/* Finds the blocks that a program's own code allocated and never freed. It is both C and C++.
   LeakSanitizer needs ptrace, which confined programs do not have, so this asks ASan itself. */
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif
int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t),
                                              void (*)(const volatile void *));
int __sanitizer_get_ownership(const volatile void *);
size_t __sanitizer_get_allocated_size(const volatile void *);
size_t __asan_get_alloc_stack(void *, void **, size_t, int *);
void __sanitizer_symbolize_pc(void *, const char *, char *, size_t);
#ifdef __cplusplus
}
#endif

enum { MOST_BLOCKS = 1 << 20, LEAKED_STATUS = 86 };
static void **blocks, **kept;
static size_t block_count, kept_count;
static int is_watching;

static int by_address(const void *one, const void *other) {
    char *left = *(char *const *)one, *right = *(char *const *)other;
    return (left > right) - (left < right);
}

static void forget_freed(void) {
    size_t from, to = 0;
    for (from = 0; from < block_count; from++)
        if (__sanitizer_get_ownership(blocks[from])) blocks[to++] = blocks[from];
    block_count = to;
}

static void on_malloc(const volatile void *block, size_t size) {
    if (!is_watching || !size) return;
    if (block_count == MOST_BLOCKS) forget_freed();
    if (block_count < MOST_BLOCKS) blocks[block_count++] = (void *)block;
    else is_watching = 0;
}

static void on_free(const volatile void *block) {
    if (block_count && blocks[block_count - 1] == block) block_count--;
}

static int holds(const char *text, const char *part) {
    size_t at;
    for (; *text; text++) {
        for (at = 0; part[at] && part[at] == text[at];) at++;
        if (!part[at]) return 1;
    }
    return 0;
}

/* Names the code that allocated it. The library's buffers and containers are not the program's. */
static int is_own(void *block, char *place, size_t room) {
    void *frames[2];
    int thread;
    if (__asan_get_alloc_stack(block, frames, 2, &thread) < 2) return 0;
    __sanitizer_symbolize_pc((char *)frames[1] + 1, "%m %s:%l", place, room);
    return holds(place, "_program.exe") && !holds(place, "/include/c++");
}

void grader_watch(int on) { is_watching = on; }

/* A block that a call hands back is the caller's to free. */
void grader_keep(const void *block) {
    if (kept_count < MOST_BLOCKS) kept[kept_count++] = (void *)block;
}

void grader_check_leaks(void) {
    static char place[2000];
    size_t index;
    is_watching = 0;
    forget_freed();
    qsort(kept, kept_count, sizeof *kept, by_address);
    for (index = 0; index < block_count; index++) {
        void *block = blocks[index];
        if (bsearch(&block, kept, kept_count, sizeof *kept, by_address)) continue;
        if (!is_own(block, place, sizeof place)) continue;
        fflush(NULL);
        fprintf(stderr, "\nNever freed: %lu bytes from %s\n",
                (unsigned long)__sanitizer_get_allocated_size(block), place);
        _Exit(LEAKED_STATUS);
    }
    block_count = kept_count = 0;
}

__attribute__((constructor(101))) static void start(void) {
    blocks = (void **)malloc(MOST_BLOCKS * sizeof *blocks);
    kept = (void **)malloc(MOST_BLOCKS * sizeof *kept);
    if (!__sanitizer_install_malloc_and_free_hooks(on_malloc, on_free)) abort();
    is_watching = !getenv("GRADER_CALL");
}

__attribute__((destructor(101))) static void end(void) {
    if (!getenv("GRADER_CALL")) grader_check_leaks();
}
