#include "runtime.h"

#include <stdio.h>
#include <string.h>

// Calls to these appear only after link-time optimisation, which would have dropped them.
#define KEEP __attribute__((used))

extern uint32_t data_start[], data_end[], data_in_flash[], bss_end[], stack_bottom[], stack_top[];

enum { SYS_OPEN = 0x01, SYS_WRITE = 0x05, SYS_READ = 0x06, SYS_EXIT = 0x18 };
enum { MODE_READ = 1, MODE_WRITE = 5, APPLICATION_EXIT = 0x20026 };

static uintptr_t input, output;

static uintptr_t semihost(uintptr_t operation, const void *arguments) {
    register uintptr_t result __asm__("r0") = operation;
    register const void *block __asm__("r1") = arguments;
    __asm__ volatile("bkpt 0xab" : "+r"(result) : "r"(block) : "memory");
    return result;
}

static uintptr_t open_console(uintptr_t mode) {
    return semihost(SYS_OPEN, (uintptr_t[]){(uintptr_t)":tt", mode, 3});
}

void host_receive(void *values, size_t length) {
    if (semihost(SYS_READ, (uintptr_t[]){input, (uintptr_t)values, length}) != 0) {
        fail("its input ended early");
    }
}

void host_send(Tag tag, const void *payload, size_t length) {
    uint32_t header[] = {tag, length};
    semihost(SYS_WRITE, (uintptr_t[]){output, (uintptr_t)header, sizeof header});
    semihost(SYS_WRITE, (uintptr_t[]){output, (uintptr_t)payload, length});
}

static _Noreturn void stop(void) {
    for (;;) {
        semihost(SYS_EXIT, (void *)APPLICATION_EXIT);
    }
}

void fail(const char *reason) {
    host_send(TAG_FAILURE, reason, strlen(reason));
    stop();
}

static volatile struct {
    uint32_t control, value, reload;
} *const timer = (void *)0x40000000;

void timer_restart(void) {
    timer->reload = UINT32_MAX;
    timer->control = 1;
    __asm__ volatile("" ::: "memory");
}

uint32_t timer_stop(void) {
    __asm__ volatile("" ::: "memory");
    uint32_t remaining = timer->value;
    timer->control = 0;
    return UINT32_MAX - remaining;
}

static void calibrate(void) {
    enum { TURNS = 500000 };
    uint32_t turns = TURNS;
    timer_restart();
    __asm__ volatile(".syntax unified\n1: subs %0, #1\nbne 1b" : "+l"(turns) : : "cc");
    uint32_t ticks = timer_stop();
    host_send(TAG_CALIBRATION, (uint32_t[]){2 * TURNS, ticks}, 8);
}

static char *heap_end = (char *)bss_end;
static char *heap_peak = (char *)bss_end;

KEEP void *_sbrk(ptrdiff_t growth) {
    char *block = heap_end;
    heap_end += growth;
    if (heap_end > (char *)stack_bottom) {
        fail("it ran out of memory");
    }
    if (heap_end > heap_peak) {
        heap_peak = heap_end;
    }
    return block;
}

// An engine prints or aborts only when it fails. Ending there keeps stdio out of its flash.
KEEP void abort(void) { fail("the engine aborted"); }
KEEP int printf(const char *format, ...) { fail(format); }
KEEP int fprintf(FILE *, const char *format, ...) { fail(format); }
KEEP int vfprintf(FILE *, const char *format, __VALIST) { fail(format); }
KEEP int snprintf(char *, size_t, const char *format, ...) { fail(format); }
KEEP int vsnprintf(char *, size_t, const char *format, __VALIST) { fail(format); }

static void on_fault(void) { fail("it had a hard fault"); }

static __attribute__((noinline)) _Noreturn void run(void) {
    const uint32_t paint = 0xcccccccc;
    memcpy(data_start, data_in_flash, (char *)data_end - (char *)data_start);
    memset(data_end, 0, (char *)bss_end - (char *)data_end);
    uint32_t *stack_pointer;
    __asm__ volatile("mov %0, sp" : "=r"(stack_pointer));
    for (volatile uint32_t *word = stack_bottom; word < stack_pointer; word++) {
        *word = paint;
    }
    input = open_console(MODE_READ);
    output = open_console(MODE_WRITE);
    calibrate();

    play();

    volatile uint32_t *deepest = stack_bottom;
    while (*deepest == paint) {
        deepest++;
    }
    uint32_t bytes[] = {(char *)stack_top - (char *)deepest, heap_peak - (char *)bss_end};
    host_send(TAG_END, bytes, sizeof bytes);
    stop();
}

KEEP void on_reset(void) {
#ifdef __ARM_FP
    volatile uint32_t *const coprocessor_access = (uint32_t *)0xe000ed88;
    *coprocessor_access |= 0xf << 20;
    __asm__ volatile("dsb\nisb" ::: "memory");
#endif
    run();
}

KEEP __attribute__((section(".vectors"))) static void *const vectors[] = {
    stack_top, on_reset, on_fault, on_fault};
