// What play.c also asks of an engine in a program that is built with WITH_BODIES set to 1. The
// scenes of balls have a program without, so that they do not pay for this code.
#pragma once

#include "engine.h"

#define MAX_CORNERS 8
// The index that stands for the world at the far end of a hinge.
#define THE_WORLD (-1)

// Its mass is its area.
typedef struct {
    float x, y, velocity_x, velocity_y, angle, corner_count;
    // About its centre, clockwise on screen. With a count of 0, the first is a rectangle's size.
    Point corners[MAX_CORNERS];
} Body;

typedef struct {
    float body, to;
    // The points of each that it holds together, as they lie now.
    Point anchor, far_anchor;
} Hinge;

typedef struct {
    float x, y, angle;
} Pose;

// Called before engine_set_up. They come as src/peer_settings.rs sends them.
void engine_receive_settings(void);
// Called after engine_set_up.
void engine_apply_settings(const Setup *setup);
// The indices of bodies follow those of the balls.
void engine_add_body(int index, const Body *body, const Setup *setup);
void engine_add_hinge(int body, int to, Point anchor, Point far_anchor);
Pose engine_pose(int index);
