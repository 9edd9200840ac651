#pragma once

// An array that remembers how full it is.
template <typename T, int N>
struct Bounded {
    T slot[N];
    int used = 0;

    void add(const T &item) { slot[used++] = item; }
    const T *begin() const { return slot; }
    const T *end() const { return slot + used; }

    template <class Test>
    bool every(Test test) const {
        for (const T &item : *this)
            if (!test(item)) return false;
        return true;
    }

    template <class Test>
    Bounded where(Test test) const {
        Bounded result;
        for (const T &item : *this)
            if (test(item)) result.add(item);
        return result;
    }
};

template <class A, class B>
struct Duo {
    A first;
    B second;
};
