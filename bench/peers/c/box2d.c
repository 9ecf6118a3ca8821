#include "bodies.h"
#include "runtime.h"

#include <box2d/box2d.h>
#include <float.h>
#include <malloc.h>

// Box2D's tolerances are tuned for bodies of about a metre.
static const float PIXELS_PER_METRE = 20.0f;
// Box2D cuts this down to the most that its sub-steps bear. With four, that gives its defaults.
static const float STIFFEST_HERTZ = FLT_MAX;
// Half the thickness of a wall, in metres.
static const float WALL = 1.0f;

static int sub_steps = 4;
static b2WorldId world;
static b2BodyId ground;
static b2BodyId *bodies;

static b2Vec2 metres(float x, float y) {
    return (b2Vec2){x / PIXELS_PER_METRE, y / PIXELS_PER_METRE};
}

static b2ShapeDef with_material(const Setup *setup) {
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.material.restitution = setup->restitution;
    shape.material.friction = setup->friction;
    return shape;
}

// Newlib's own needs a posix_memalign that it does not have.
__attribute__((used)) void *aligned_alloc(size_t alignment, size_t size) {
    return memalign(alignment, size);
}

// Never inlined, so that GCC inlines b2CreateWorld here and drops its scheduler, which needs stdio.
__attribute__((noinline)) void engine_set_up(const Setup *setup) {
    bodies = calloc(mover_count(setup), sizeof *bodies);
    b2WorldDef settings = b2DefaultWorldDef();
    settings.gravity = b2Vec2_zero;
    settings.enableSleep = setup->sleeps;
    // By default a slow impact does not bounce, which would cool a gas.
    if (setup->restitution == 1.0f) {
        settings.restitutionThreshold = 0.0f;
    }
    world = b2CreateWorld(&settings);
    b2BodyDef fixed = b2DefaultBodyDef();
    ground = b2CreateBody(world, &fixed);
}

void engine_add_walls(const Setup *setup) {
    b2ShapeDef shape = with_material(setup);
    b2Vec2 half = metres(setup->width / 2, setup->height / 2);
    b2Polygon walls[] = {
        b2MakeOffsetBox(half.x + WALL, WALL, (b2Vec2){half.x, -WALL}, b2Rot_identity),
        b2MakeOffsetBox(half.x + WALL, WALL, (b2Vec2){half.x, 2 * half.y + WALL}, b2Rot_identity),
        b2MakeOffsetBox(WALL, half.y + WALL, (b2Vec2){-WALL, half.y}, b2Rot_identity),
        b2MakeOffsetBox(WALL, half.y + WALL, (b2Vec2){2 * half.x + WALL, half.y}, b2Rot_identity),
    };
    for (int side = 0; side < 4; side++) {
        b2CreatePolygonShape(ground, &shape, &walls[side]);
    }
}

// Plain segments cost less than Box2D's own chain, and hold the balls as well.
void engine_add_chain(const Point *points, int count, const Setup *setup) {
    b2ShapeDef shape = with_material(setup);
    for (int side = 0; side < count; side++) {
        Point from = points[side], to = points[(side + 1) % count];
        b2Segment segment = {metres(from.x, from.y), metres(to.x, to.y)};
        b2CreateSegmentShape(ground, &shape, &segment);
    }
}

static b2BodyDef moving(float x, float y, float velocity_x, float velocity_y) {
    b2BodyDef body = b2DefaultBodyDef();
    body.type = b2_dynamicBody;
    body.position = metres(x, y);
    body.linearVelocity = metres(velocity_x, velocity_y);
    return body;
}

void engine_add_ball(int index, const Ball *ball, const Setup *setup) {
    b2BodyDef body = moving(ball->x, ball->y, ball->velocity_x, ball->velocity_y);
    bodies[index] = b2CreateBody(world, &body);
    b2Circle circle = {.radius = ball->radius / PIXELS_PER_METRE};
    b2ShapeDef shape = with_material(setup);
    shape.density = ball->mass / (B2_PI * circle.radius * circle.radius);
    b2CreateCircleShape(bodies[index], &shape, &circle);
}

void engine_set_gravity(float x, float y) { b2World_SetGravity(world, metres(x, y)); }

void engine_step(void) { b2World_Step(world, STEP_SECONDS, sub_steps); }

Motion engine_motion(int index) {
    b2BodyId body = bodies[index];
    b2Vec2 position = b2MulSV(PIXELS_PER_METRE, b2Body_GetPosition(body));
    b2Vec2 velocity = b2MulSV(PIXELS_PER_METRE, b2Body_GetLinearVelocity(body));
    return (Motion){position.x, position.y, velocity.x, velocity.y, b2Body_GetAngularVelocity(body)};
}

static struct {
    float pixels_per_metre, sub_steps, is_continuous, contact_damping_ratio, hinge_damping_ratio;
} tuning;

void engine_receive_settings(void) {
    host_receive(&tuning, sizeof tuning);
    b2SetLengthUnitsPerMeter(tuning.pixels_per_metre / PIXELS_PER_METRE);
}

void engine_apply_settings(const Setup *) {
    sub_steps = (int)tuning.sub_steps;
    b2World_EnableContinuous(world, tuning.is_continuous);
    b2World_SetContactTuning(world, STIFFEST_HERTZ, tuning.contact_damping_ratio,
                             b2DefaultWorldDef().contactSpeed);
}

static b2Polygon polygon_of(const Body *body) {
    int count = (int)body->corner_count;
    b2Vec2 corners[MAX_CORNERS];
    for (int corner = 0; corner < MAX_CORNERS; corner++) {
        corners[corner] = metres(body->corners[corner].x, body->corners[corner].y);
    }
    if (count == 0) {
        return b2MakeBox(corners[0].x / 2, corners[0].y / 2);
    }
    b2Hull hull = b2ComputeHull(corners, count);
    if (hull.count != count) {
        fail("a polygon lost a corner");
    }
    return b2MakePolygon(&hull, 0.0f);
}

void engine_add_body(int index, const Body *start, const Setup *setup) {
    b2BodyDef body = moving(start->x, start->y, start->velocity_x, start->velocity_y);
    // Not b2MakeRot, whose approximation would open the hinges at the start.
    body.rotation = (b2Rot){cosf(start->angle), sinf(start->angle)};
    bodies[index] = b2CreateBody(world, &body);
    b2ShapeDef shape = with_material(setup);
    shape.density = PIXELS_PER_METRE * PIXELS_PER_METRE;
    b2Polygon polygon = polygon_of(start);
    b2CreatePolygonShape(bodies[index], &shape, &polygon);
}

void engine_add_hinge(int body, int to, Point anchor, Point far_anchor) {
    b2RevoluteJointDef hinge = b2DefaultRevoluteJointDef();
    b2JointDef *joint = &hinge.base;
    joint->bodyIdA = to == THE_WORLD ? ground : bodies[to];
    joint->bodyIdB = bodies[body];
    joint->localFrameA.p = b2Body_GetLocalPoint(joint->bodyIdA, metres(far_anchor.x, far_anchor.y));
    joint->localFrameB.p = b2Body_GetLocalPoint(joint->bodyIdB, metres(anchor.x, anchor.y));
    joint->collideConnected = to == THE_WORLD;
    joint->constraintHertz = STIFFEST_HERTZ;
    joint->constraintDampingRatio = tuning.hinge_damping_ratio;
    b2CreateRevoluteJoint(world, &hinge);
}

Pose engine_pose(int index) {
    Motion motion = engine_motion(index);
    // Not b2Rot_GetAngle, whose approximation would count against it.
    b2Rot rotation = b2Body_GetRotation(bodies[index]);
    return (Pose){motion.x, motion.y, atan2f(rotation.s, rotation.c)};
}
