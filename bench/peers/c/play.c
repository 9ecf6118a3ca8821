// Receives a scene, and measures each of its steps.

#include "bodies.h"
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

static __attribute__((noinline)) void build_bodies(const Setup *setup) {
    int first = (int)setup->ball_count;
    for (int index = first; index < mover_count(setup); index++) {
        Body body = {0};
        host_receive(&body, offsetof(Body, corners));
        int points = body.corner_count ? (int)body.corner_count : 1;
        if (points > MAX_CORNERS) {
            fail("a polygon has too many corners");
        }
        host_receive(body.corners, points * sizeof(Point));
        engine_add_body(index, &body, setup);
    }
    for (int left = (int)setup->hinge_count; left > 0; left--) {
        Hinge hinge;
        host_receive(&hinge, sizeof hinge);
        int to = hinge.to == THE_WORLD ? THE_WORLD : first + (int)hinge.to;
        engine_add_hinge(first + (int)hinge.body, to, hinge.anchor, hinge.far_anchor);
    }
}

static void send_state(const Setup *setup) {
    send_motions((int)setup->ball_count);
    for (int index = (int)setup->ball_count; WITH_BODIES && index < mover_count(setup); index++) {
        Pose pose = engine_pose(index);
        host_send(TAG_BODIES, &pose, sizeof pose);
    }
}

void play(void) {
    uint32_t unused_sample_period;
    host_receive(&unused_sample_period, sizeof unused_sample_period);
    if (WITH_BODIES) {
        engine_receive_settings();
    }
    Setup setup;
    host_receive(&setup, sizeof setup);
    if (setup.wraps || setup.rim || setup.peg_count || setup.paddle_count ||
        (setup.body_count && !WITH_BODIES)) {
        fail("the scene has something that this program has not");
    }
    engine_set_up(&setup);
    if (WITH_BODIES) {
        engine_apply_settings(&setup);
    }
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
    if (WITH_BODIES) {
        build_bodies(&setup);
    }
    send_state(&setup);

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
            send_state(&setup);
        }
    }
}
