// A ray tracer: small structures passed by value, virtual calls and floating point.
#include "workload.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <vector>

namespace {

// Keeps a ray from hitting the surface that it has just left.
constexpr double MinimumDistance = 1e-6;

struct Vector {
  double x, y, z;
};

Vector operator+(Vector a, Vector b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
Vector operator-(Vector a, Vector b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
Vector operator*(Vector a, double factor) {
  return {a.x * factor, a.y * factor, a.z * factor};
}
double dot(Vector a, Vector b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
Vector unit(Vector a) {
  return a * (1 / std::sqrt(dot(a, a)));
}

struct Ray {
  Vector origin, direction;

  Vector at(double distance) const { return origin + direction * distance; }
};

class Shape {
public:
  virtual ~Shape() = default;
  virtual std::optional<double> distanceAlong(const Ray &ray) const = 0;
  virtual Vector normalAt(Vector point) const = 0;
  virtual Vector colourAt(Vector point) const = 0;
};

class Sphere final : public Shape {
public:
  Sphere(Vector centre, double radius, Vector colour)
      : centre_(centre), radius_(radius), colour_(colour) {}

  std::optional<double> distanceAlong(const Ray &ray) const override {
    const Vector offset = centre_ - ray.origin;
    const double middle = dot(offset, ray.direction);
    const double discriminant = middle * middle - dot(offset, offset) + radius_ * radius_;
    if (discriminant < 0)
      return std::nullopt;
    return middle - std::sqrt(discriminant);
  }
  Vector normalAt(Vector point) const override { return unit(point - centre_); }
  Vector colourAt(Vector) const override { return colour_; }

private:
  Vector centre_;
  double radius_;
  Vector colour_;
};

class ChequeredFloor final : public Shape {
public:
  std::optional<double> distanceAlong(const Ray &ray) const override {
    if (ray.direction.y > -MinimumDistance)
      return std::nullopt;
    return -ray.origin.y / ray.direction.y;
  }
  Vector normalAt(Vector) const override { return {0, 1, 0}; }
  Vector colourAt(Vector point) const override {
    const bool dark = (static_cast<long>(point.x) + static_cast<long>(point.z)) % 2 != 0;
    return dark ? Vector{0.1, 0.1, 0.2} : Vector{0.9, 0.9, 0.8};
  }
};

using Scene = std::vector<std::unique_ptr<Shape>>;

struct Hit {
  const Shape *shape;
  double distance;
};

std::optional<Hit> nearestHit(const Scene &scene, const Ray &ray) {
  std::optional<Hit> nearest;
  for (const auto &shape : scene) {
    const std::optional<double> distance = shape->distanceAlong(ray);
    if (distance > MinimumDistance && (!nearest || *distance < nearest->distance))
      nearest = Hit{shape.get(), *distance};
  }
  return nearest;
}

Vector trace(const Scene &scene, const Ray &ray, int bounces) {
  constexpr Vector Sky{0.5, 0.7, 1};
  constexpr double Ambient = 0.1;
  constexpr double Reflectance = 0.4;

  const std::optional<Hit> hit = nearestHit(scene, ray);
  if (!hit)
    return Sky;
  const Vector point = ray.at(hit->distance);
  const Vector normal = hit->shape->normalAt(point);
  const Ray toSun{point, unit({-1, 2, -1})};
  const double light = nearestHit(scene, toSun) ? 0 : std::max(0.0, dot(normal, toSun.direction));
  const Vector colour = hit->shape->colourAt(point) * (Ambient + light);
  if (bounces == 0)
    return colour;
  const Ray mirrored{point, ray.direction - normal * (2 * dot(ray.direction, normal))};
  return colour * (1 - Reflectance) + trace(scene, mirrored, bounces - 1) * Reflectance;
}

Scene randomScene() {
  Scene scene;
  scene.push_back(std::make_unique<ChequeredFloor>());
  for (int i = 0; i < 12; i++) {
    const double radius = 0.4 + random_fraction();
    const Vector centre{10 * random_fraction() - 5, radius, 4 + 8 * random_fraction()};
    const Vector colour{random_fraction(), random_fraction(), random_fraction()};
    scene.push_back(std::make_unique<Sphere>(centre, radius, colour));
  }
  return scene;
}

void render(uint64_t *checksum) {
  constexpr int Side = 96;
  constexpr Vector Eye{0, 2, 0};
  const Scene scene = randomScene();
  for (int row = 0; row < Side; row++) {
    for (int column = 0; column < Side; column++) {
      const Vector direction = unit({column - Side * 0.5, Side * 0.3 - row, Side});
      const Vector colour = trace(scene, {Eye, direction}, 4);
      for (const double channel : {colour.x, colour.y, colour.z})
        mix_double(checksum, channel);
    }
  }
}

} // namespace

int main(int argc, char **argv) {
  repeat_and_report("picture", render, parse_rounds(argc, argv));
}
