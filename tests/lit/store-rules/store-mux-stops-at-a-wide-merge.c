// RUN: %cc %s | %counts | grep -w '0 NormalizeStoreMux'
#define FOUR(name) name##0, name##1, name##2, name##3
#define SIXTEEN(name) FOUR(name##0), FOUR(name##1), FOUR(name##2), FOUR(name##3)
#define MANY(name) SIXTEEN(name##0), SIXTEEN(name##1), SIXTEEN(name##2), SIXTEEN(name##3)
void use(int, ...);
int flag;

void many_locals(void) {
  int MANY(local);
  flag = 1;
  use(0, MANY(&local));
}
