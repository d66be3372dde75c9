// Drops balls on a pyramid of boxes, for as many steps as the argument says.

#include "driver.h"

#include <box2d/box2d.h>

static void AddBody(b2World &world, const b2Shape &shape, b2Vec2 position) {
  b2BodyDef body;
  body.type = b2_dynamicBody;
  body.position = position;
  world.CreateBody(&body)->CreateFixture(&shape, 5);
}

int main(int argc, char **argv) {
  REQUIRE(argc == 2);
  b2World world({0, -10});
  world.SetAllowSleeping(false);

  const b2Vec2 corners[] = {{-25, 0}, {-25, 90}, {25, 90}, {25, 0}};
  b2ChainShape walls;
  walls.CreateLoop(corners, 4);
  const b2BodyDef fixed;
  world.CreateBody(&fixed)->CreateFixture(&walls, 0);

  b2PolygonShape box;
  box.SetAsBox(0.5f, 0.5f);
  b2CircleShape ball;
  ball.m_radius = 0.6f;
  for (int row = 0; row < 25; ++row) {
    for (int column = row; column < 25; ++column)
      AddBody(world, box, {1.125f * column - 0.5625f * row - 14, 0.75f + 1.25f * row});
    for (int column = 0; column < 8; ++column)
      AddBody(world, ball, {2.0f * column + 0.125f * row - 9, 40 + 1.5f * row});
  }

  for (int step = atoi(argv[1]); step > 0; --step)
    world.Step(1.0f / 60, 8, 3);
  for (const b2Body *body = world.GetBodyList(); body; body = body->GetNext())
    printf("%a %a\n", body->GetPosition().x, body->GetPosition().y);
}
