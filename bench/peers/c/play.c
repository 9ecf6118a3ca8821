// Receives a scene, and measures each of its steps.

#include "engine.h"
#include "runtime.h"

#include <stdbool.h>

static __attribute__((noinline)) void send_motions(int ball_count) {
    enum { BATCH = 16 };
    Motion batch[BATCH];
    for (int next = 0; next < ball_count;) {
        int filled = 0;
        while (filled < BATCH && next < ball_count) {
            batch[filled++] = engine_motion(next++);
        }
        host_send(TAG_BALLS, batch, filled * sizeof(Motion));
    }
}

// Never inlined, so that its buffer is not on the stack during a step.
static __attribute__((noinline)) void build_chain(const Setup *setup) {
    int count = (int)setup->chain_point_count;
    if (count > MAX_CHAIN_POINTS) {
        fail("its chain has too many points");
    }
    Point points[MAX_CHAIN_POINTS];
    host_receive(points, count * sizeof *points);
    engine_add_chain(points, count, setup);
}

void play(void) {
    uint32_t unused_sample_period;
    host_receive(&unused_sample_period, sizeof unused_sample_period);
    Setup setup;
    host_receive(&setup, sizeof setup);
    if (setup.wraps || setup.peg_count || setup.paddle_count) {
        fail("it plays only balls in a box or a chain");
    }
    engine_set_up(&setup);
    if (setup.chain_point_count) {
        build_chain(&setup);
    } else {
        engine_add_walls(&setup);
    }
    int ball_count = (int)setup.ball_count;
    for (int index = 0; index < ball_count; index++) {
        Ball ball;
        host_receive(&ball, sizeof ball);
        engine_add_ball(index, &ball, &setup);
    }
    send_motions(ball_count);

    struct {
        float settling, measured;
    } steps;
    host_receive(&steps, sizeof steps);
    struct {
        float x, y;
    } gravity = {0}, next;
    for (int step = -(int)steps.settling; step < (int)steps.measured; step++) {
        host_receive(&next, sizeof next);
        // Volatile, so that the comparison is over before the timer starts.
        volatile bool has_changed = next.x != gravity.x || next.y != gravity.y;
        gravity = next;
        timer_restart();
        if (has_changed) {
            engine_set_gravity(gravity.x, gravity.y);
        }
        engine_step();
        uint32_t ticks = timer_stop();
        if (step >= 0) {
            host_send(TAG_STEP, &ticks, sizeof ticks);
            send_motions(ball_count);
        }
    }
}
