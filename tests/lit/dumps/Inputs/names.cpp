namespace shapes {
struct Box {
  int sides[2];
  int operator[](int) const;
};
int Box::operator[](int i) const {
  return sides[i];
}
int area(int side) {
  return side * side;
}
int area(const Box *box, int scale) {
  return scale * (*box)[0] * (*box)[1];
}
} // namespace shapes

extern "C" {
void elsewhere();

static int once(int x) {
  return x + 0;
}
int plain(int x) {
  elsewhere();
  return once(x);
}
}
