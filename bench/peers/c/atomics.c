// The atomic operations that Box2D uses and the chip lacks. With one thread, plain ones do.

#include <stdbool.h>
#include <stdint.h>

#define KEEP __attribute__((used))

KEEP uint64_t __atomic_fetch_add_8(volatile void *place, uint64_t amount, int) {
    uint64_t old = *(volatile uint64_t *)place;
    *(volatile uint64_t *)place = old + amount;
    return old;
}

#ifdef __ARM_ARCH_6M__
KEEP unsigned __atomic_fetch_add_4(volatile void *place, unsigned amount, int) {
    unsigned old = *(volatile unsigned *)place;
    *(volatile unsigned *)place = old + amount;
    return old;
}

KEEP bool __atomic_compare_exchange_4(volatile void *place, void *expected, unsigned desired, bool,
                                      int, int) {
    unsigned found = *(volatile unsigned *)place;
    bool matches = found == *(unsigned *)expected;
    if (matches) {
        *(volatile unsigned *)place = desired;
    }
    *(unsigned *)expected = found;
    return matches;
}
#endif
