// What play.c asks of an engine. Units are pixels, seconds and radians. The structs are laid out
// as the benchmark sends and reads them: see images/probe/src/scene.rs, which does this for Rust.
#pragma once

#define STEP_SECONDS (1.0f / 60.0f)
#define MAX_CHAIN_POINTS 48

typedef struct {
    float width, height, wraps, sleeps, restitution, friction, rim;
    float chain_point_count, ball_count, peg_count, paddle_count, body_count, hinge_count;
} Setup;

typedef struct {
    float x, y;
} Point;

typedef struct {
    float x, y, velocity_x, velocity_y, radius, mass;
} Ball;

typedef struct {
    float x, y, velocity_x, velocity_y, spin;
} Motion;

// Balls and bodies together.
static inline int mover_count(const Setup *setup) {
    return (int)(setup->ball_count + setup->body_count);
}

// Makes an empty world with no gravity.
void engine_set_up(const Setup *setup);
void engine_add_walls(const Setup *setup);
// Adds a closed, convex chain round the balls. Its points go clockwise on screen.
void engine_add_chain(const Point *points, int count, const Setup *setup);
void engine_add_ball(int index, const Ball *ball, const Setup *setup);
void engine_set_gravity(float x, float y);
void engine_step(void);
Motion engine_motion(int index);
