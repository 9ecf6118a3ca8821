#include "engine.h"

#include <box2d/box2d.h>
#include <malloc.h>

// Box2D's tolerances are tuned for bodies of about a metre.
static const float PIXELS_PER_METRE = 20.0f;
static const int SUB_STEPS = 4;
// Half the thickness of a wall, in metres.
static const float WALL = 1.0f;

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
    bodies = calloc((size_t)setup->ball_count, sizeof *bodies);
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

void engine_add_ball(int index, const Ball *ball, const Setup *setup) {
    b2BodyDef body = b2DefaultBodyDef();
    body.type = b2_dynamicBody;
    body.position = metres(ball->x, ball->y);
    body.linearVelocity = metres(ball->velocity_x, ball->velocity_y);
    bodies[index] = b2CreateBody(world, &body);
    b2Circle circle = {.radius = ball->radius / PIXELS_PER_METRE};
    b2ShapeDef shape = with_material(setup);
    shape.density = ball->mass / (B2_PI * circle.radius * circle.radius);
    b2CreateCircleShape(bodies[index], &shape, &circle);
}

void engine_set_gravity(float x, float y) { b2World_SetGravity(world, metres(x, y)); }

void engine_step(void) { b2World_Step(world, STEP_SECONDS, SUB_STEPS); }

Motion engine_motion(int index) {
    b2BodyId body = bodies[index];
    b2Vec2 position = b2MulSV(PIXELS_PER_METRE, b2Body_GetPosition(body));
    b2Vec2 velocity = b2MulSV(PIXELS_PER_METRE, b2Body_GetLinearVelocity(body));
    return (Motion){position.x, position.y, velocity.x, velocity.y, b2Body_GetAngularVelocity(body)};
}
