#include "bodies.h"
#include "runtime.h"

#include <chipmunk/chipmunk.h>

static const float WALL_RADIUS = 20.0f;
// Balls pass through a thin chain, and a thicker one meets more of them in the index.
static const float CHAIN_RADIUS = 8.0f;
// The tree is the faster index for 100 balls, and the spatial hash for 400 or more.
static const int MOST_BALLS_IN_A_TREE = 100;
static const float HASH_CELL_SIZE = 9.0f;
static const int HASH_CELLS_PER_BALL = 4;

static int sub_steps = 1;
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
    bodies = calloc(mover_count(setup), sizeof *bodies);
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

void engine_step(void) {
    for (int left = sub_steps; left > 0; left--) {
        cpSpaceStep(space, STEP_SECONDS / sub_steps);
    }
}

Motion engine_motion(int index) {
    const cpBody *body = bodies[index];
    cpVect position = cpBodyGetPosition(body), velocity = cpBodyGetVelocity(body);
    return (Motion){position.x, position.y, velocity.x, velocity.y, cpBodyGetAngularVelocity(body)};
}

static struct {
    float sub_steps, iterations, cell_size, contact_correction, hinge_correction;
} tuning;

// Chipmunk takes the share of an error that is left after a second.
static float bias_for(float correction) { return powf(1.0f - correction, 1.0f / STEP_SECONDS); }

void engine_receive_settings(void) { host_receive(&tuning, sizeof tuning); }

void engine_apply_settings(const Setup *setup) {
    sub_steps = (int)tuning.sub_steps;
    cpSpaceSetIterations(space, (int)tuning.iterations);
    cpSpaceSetCollisionBias(space, bias_for(tuning.contact_correction));
    if (tuning.cell_size) {
        cpSpaceUseSpatialHash(space, tuning.cell_size, HASH_CELLS_PER_BALL * mover_count(setup));
    }
}

void engine_add_body(int index, const Body *start, const Setup *setup) {
    int count = (int)start->corner_count;
    cpVect corners[MAX_CORNERS];
    for (int corner = 0; corner < MAX_CORNERS; corner++) {
        corners[corner] = cpv(start->corners[corner].x, start->corners[corner].y);
    }
    cpBody *body = cpSpaceAddBody(space, cpBodyNew(0.0f, 0.0f));
    cpBodySetPosition(body, cpv(start->x, start->y));
    cpBodySetAngle(body, start->angle);
    cpBodySetVelocity(body, cpv(start->velocity_x, start->velocity_y));
    cpShape *shape = count ? cpPolyShapeNewRaw(body, count, corners, 0.0f)
                           : cpBoxShapeNew(body, corners[0].x, corners[0].y, 0.0f);
    cpShapeSetDensity(shape, 1.0f);
    add_shape(shape, setup);
    bodies[index] = body;
}

void engine_add_hinge(int body, int to, Point anchor, Point far_anchor) {
    cpBody *near = bodies[body], *far = to == THE_WORLD ? cpSpaceGetStaticBody(space) : bodies[to];
    cpConstraint *hinge =
        cpPivotJointNew2(near, far, cpBodyWorldToLocal(near, cpv(anchor.x, anchor.y)),
                         cpBodyWorldToLocal(far, cpv(far_anchor.x, far_anchor.y)));
    cpConstraintSetCollideBodies(hinge, to == THE_WORLD);
    cpConstraintSetErrorBias(hinge, bias_for(tuning.hinge_correction));
    cpSpaceAddConstraint(space, hinge);
}

Pose engine_pose(int index) {
    cpVect position = cpBodyGetPosition(bodies[index]);
    return (Pose){position.x, position.y, cpBodyGetAngle(bodies[index])};
}
