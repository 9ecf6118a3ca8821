#include "engine.h"

#include <chipmunk/chipmunk.h>

static const float WALL_RADIUS = 20.0f;
// Balls pass through a thin chain, and a thicker one meets more of them in the index.
static const float CHAIN_RADIUS = 8.0f;
// The tree is the faster index for 100 balls, and the spatial hash for 400 or more.
static const int MOST_BALLS_IN_A_TREE = 100;
static const float HASH_CELL_SIZE = 9.0f;
static const int HASH_CELLS_PER_BALL = 4;

static cpSpace *space;
static cpBody **bodies;
static float seconds_to_sleep;

// Chipmunk multiplies the materials of two shapes, so each gets the root.
static void add_shape(cpShape *shape, const Setup *setup) {
    cpShapeSetElasticity(shape, sqrtf(setup->restitution));
    cpShapeSetFriction(shape, sqrtf(setup->friction));
    cpSpaceAddShape(space, shape);
}

void engine_set_up(const Setup *setup) {
    int ball_count = (int)setup->ball_count;
    bodies = calloc(ball_count, sizeof *bodies);
    space = cpSpaceNew();
    seconds_to_sleep = setup->sleeps ? 0.5f : INFINITY;
    if (ball_count > MOST_BALLS_IN_A_TREE) {
        cpSpaceUseSpatialHash(space, HASH_CELL_SIZE, HASH_CELLS_PER_BALL * ball_count);
    }
}

void engine_add_walls(const Setup *setup) {
    float near = -WALL_RADIUS;
    float right = setup->width + WALL_RADIUS, bottom = setup->height + WALL_RADIUS;
    cpVect corners[] = {{near, near}, {right, near}, {right, bottom}, {near, bottom}};
    cpBody *ground = cpSpaceGetStaticBody(space);
    for (int side = 0; side < 4; side++) {
        cpVect from = corners[side], to = corners[(side + 1) % 4];
        add_shape(cpSegmentShapeNew(ground, from, to, WALL_RADIUS), setup);
    }
}

// Each segment is set back by its radius, so that its face lies on the chain.
void engine_add_chain(const Point *points, int count, const Setup *setup) {
    cpBody *ground = cpSpaceGetStaticBody(space);
    for (int side = 0; side < count; side++) {
        Point start = points[side], end = points[(side + 1) % count];
        cpVect from = cpv(start.x, start.y), to = cpv(end.x, end.y);
        cpVect back = cpvmult(cpvrperp(cpvnormalize(cpvsub(to, from))), CHAIN_RADIUS);
        from = cpvadd(from, back);
        to = cpvadd(to, back);
        add_shape(cpSegmentShapeNew(ground, from, to, CHAIN_RADIUS), setup);
    }
}

void engine_add_ball(int index, const Ball *ball, const Setup *setup) {
    float moment = cpMomentForCircle(ball->mass, 0.0f, ball->radius, cpvzero);
    cpBody *body = cpSpaceAddBody(space, cpBodyNew(ball->mass, moment));
    cpBodySetPosition(body, cpv(ball->x, ball->y));
    cpBodySetVelocity(body, cpv(ball->velocity_x, ball->velocity_y));
    add_shape(cpCircleShapeNew(body, ball->radius, cpvzero), setup);
    bodies[index] = body;
}

// Chipmunk's idle speed follows from gravity. With none, no ball could sleep, so it is spared
// the cost of looking until there is some. It is spared again if gravity goes on changing, since
// each change wakes every ball.
void engine_set_gravity(float x, float y) {
    cpSpaceSetGravity(space, cpv(x, y));
    cpSpaceSetSleepTimeThreshold(space, seconds_to_sleep);
    seconds_to_sleep = INFINITY;
}

void engine_step(void) { cpSpaceStep(space, STEP_SECONDS); }

Motion engine_motion(int index) {
    const cpBody *body = bodies[index];
    cpVect position = cpBodyGetPosition(body), velocity = cpBodyGetVelocity(body);
    return (Motion){position.x, position.y, velocity.x, velocity.y, cpBodyGetAngularVelocity(body)};
}
