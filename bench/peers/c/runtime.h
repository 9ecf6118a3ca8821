// The C twin of images/probe: start-up, the link to the benchmark, the timer and the use of RAM.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum {
    TAG_CALIBRATION = 1,
    TAG_STEP = 2,
    TAG_BALLS = 3,
    TAG_END = 6,
    TAG_FAILURE = 7,
    TAG_BODIES = 8,
} Tag;

void host_receive(void *values, size_t length);
void host_send(Tag tag, const void *payload, size_t length);
_Noreturn void fail(const char *reason);

void timer_restart(void);
// The ticks since timer_restart.
uint32_t timer_stop(void);

// The program, which the start-up code calls.
void play(void);
