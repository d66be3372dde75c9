"""Detours that set `$r` to the pointer `$a` of type `$T`; `$b` is a decoy of the same type.

Each writes its storage before it reads it, so a pointer that it keeps may dangle afterwards.
"""

from tests.differential.heap.unit import snippets

_CALLS = """
^$fn $T second@($T x, $T y) { return y; }
$r = second@($b, $a);

^$fn void out@($T *to, $T x) { *to = x; }
out@(&$r, $a);

^static $T odd@($T x, $T y, unsigned d);
^$fn $T even@($T x, $T y, unsigned d) { return d ? odd@(y, x, d - 1) : x; }
^static $T odd@($T x, $T y, unsigned d) { return d ? even@(y, x, d - 1) : y; }
$r = even@($a, $b, $k % 4);

^$fn $T left@($T x, $T y) { return x; }
^$fn $T right@($T x, $T y) { return y; }
^$var $T (*table@[2])($T, $T) = {left@, right@};
$r = $k & 1 ? table@[one - 1]($a, $b) : table@[1]($b, $a);

^struct C@ { $T value; void (*run)(struct C@ *, $T); };
^$fn void set@(struct C@ *c, $T x) { c->value = x; }
^$fn void apply@(struct C@ *c, $T x) { c->run(c, x); }
{ struct C@ c = {$b, set@}; apply@(&c, $a); $r = c.value; }

^$fn $T last@(int n, ...) { va_list l; va_start(l, n); $T x = 0;
^while (n--) x = va_arg(l, $T); va_end(l); return x; }
$r = $k & 1 ? last@(2, $b, $a) : last@(7, $b, $b, $b, $b, $b, $b, $a);

^$fn void vput@(va_list l) { $T *to = va_arg(l, $T *); *to = va_arg(l, $T); }
^$fn void put@(int n, ...) { va_list l, m; va_start(l, n); va_copy(m, l);
^vput@(m); va_end(m); va_end(l); }
$r = $b; put@(0, &$r, $a);

^struct S@ { $T x, y; };
^$fn struct S@ swap@(struct S@ s) { return (struct S@){s.y, s.x}; }
$r = swap@((struct S@){$a, $b}).y;

^struct L@ { long pad; $T x, y[3]; };
^$fn struct L@ turn@(struct L@ s) { s.y[2] = s.x; s.x = s.y[0]; return s; }
{ struct L@ s = {0, $a, {$b}}, t = turn@(s); $r = $k & 1 ? t.y[2] : s.x; }
"""

_MEMORY = """
^$var $T kept@;
^$fn void keep@($T x) { kept@ = x; }
^$fn $T back@(void) { return kept@; }
keep@($a); $r = back@();

^static $T cell@; $var struct { long pad; $T *to; } handle@ = {1, &cell@};
cell@ = $b; *handle@.to = $a; $r = cell@;

^$var $T row@[3]; $var $T *end@ = row@ + 3;
row@[1] = $b; end@[-2] = $a; $r = row@[1];

{ $T x = $b, y = $a; for (unsigned j = 0; j < 2 * one + 1; j++) { $T t = x; x = y; y = t; }
  $r = x; }

{ $T s[4] = {$b, $b, $b, $b}; for ($T *w = s + 4; w != s + one;) *--w = $a; $r = s[2]; }

{ struct { $T x, y; } s[3] = {{$b, $b}, {$b, $b}, {$b, $b}}; s[one].y = $a; $r = s[1].y; }

^struct O@ { $T x; long pad; struct I@ { $T y; } in; };
^$fn $T outer@(struct I@ *in) { return OUTER(in, struct O@, in)->x; }
{ struct O@ o = {$a, 0, {$b}}; $r = outer@(&o.in); }

{ struct { $T x, y; } s = {$b, $b}; *($T *)((char *)&s + one * sizeof($T)) = $a; $r = s.y; }

{ $T *s = malloc(2 * sizeof *s); s[0] = $b; s[1] = $a;
  s = realloc(s, (2 + $n) * sizeof *s); $r = s[1]; free(s); }

^$fn $T *box@($T x) { $T *s = calloc(2, sizeof *s); s[1] = x; return s; }
{ $T *s = box@($a), *t = box@($b); $r = s[1]; free(s); free(t); }
"""

_COPIES = """
{ struct { $T x, y; } s = {$b, $a}, t = {$b, $b}; memcpy(&t, &s, sizeof s); $r = t.y; }

{ struct { $T x, y, z; } s = {$b, $b, $a}, t = {$b, $b, $b};
  memcpy(&t, (char *)&s + sizeof($T), 2 * sizeof($T)); $r = t.y; }

{ $T s[3] = {$b, $b, $a}, t[3] = {$b, $b, $b}; memcpy(t, s, one * sizeof s); $r = t[2]; }

{ $T s[4] = {$b, $a, $b, $b}; memmove(s + 1, s, 3 * sizeof *s); $r = s[2]; }

{ $T s[4] = {$b, $b, $a, $b}; memmove(s, s + one, 3 * one * sizeof *s); $r = s[1]; }

{ $T s = $a; $r = $b; memcpy(&$r, &s, 3); memcpy((char *)&$r + 3, (char *)&s + 3, sizeof s - 3); }

{ $T s = $a; char t[24]; memcpy(t + 3, &s, sizeof s); memcpy(&$r, t + 2 + one, sizeof s); }

^$fn void copy@(void *to, const void *from, size_t n) {
^for (unsigned char *t = to; n--;) t[n] = ((const unsigned char *)from)[n]; }
{ $T s = $a; $r = $b; copy@(&$r, &s, sizeof s); }

{ $T s = $a, *t = memcpy(&$r, &s, one * sizeof s); s = *t; $r = $b; *t = s; }
"""

# `one` keeps an xor of a global's address from being a constant, which `--run` cannot compute.
# None goes through a double: `llc -O0` would take the vector register for an address.
_INTEGERS = """
^$var uintptr_t biased@;
biased@ = (uintptr_t)$a + 4096; $r = ($T)(biased@ - 4096);

$r = ($T)(uintptr_t)$a;

^$var uintptr_t hidden@;
^$fn $T reveal@(void) { return ($T)(hidden@ ^ 0x5a5a5a5a); }
hidden@ = (uintptr_t)$a ^ 0x5a5a5a5a * one; $r = reveal@();

^$fn $T other@(uintptr_t link, $T x) { return ($T)(link ^ (uintptr_t)x); }
$r = other@((uintptr_t)$a ^ (uintptr_t)$b * one, $b);

^$fn $T untag@(uintptr_t x) { return ($T)(x >> 1); }
$r = untag@((uintptr_t)$a << 1 | 1);

^$fn $T follow@(uintptr_t *at) { return ($T)((uintptr_t)at + *at); }
{ uintptr_t s; s = (uintptr_t)$a - (uintptr_t)&s; $r = follow@(&s); }

{ union { $T p; uintptr_t i; } u = {$b}; u.i = (uintptr_t)$a; $r = u.p; }

^union U@ { uintptr_t i; $T p; };
^$fn union U@ wrap@($T x) { union U@ u; u.p = x; return u; }
$r = ($T)wrap@($a).i;

{ union { $T p; uint32_t h[2]; } u = {$a}, w = {$b}; w.h[0] = u.h[0]; w.h[1] = u.h[1]; $r = w.p; }
"""

_ESCAPES = """
^static $T volatile port@;
port@ = $a; $r = port@;

{ char s[32]; void *t; snprintf(s, sizeof s, "%p", (void *)$a); sscanf(s, "%p", &t); $r = ($T)t; }

{ char s[32]; snprintf(s, sizeof s, "%llx", (unsigned long long)(uintptr_t)$a);
  char *t = strdup(s); $r = ($T)(uintptr_t)strtoull(t, 0, 16); free(t); }

^static void *(*volatile mover@)(void *, const void *, size_t) = memmove;
{ $T s = $a; $r = $b; mover@(&$r, &s, sizeof s); }

^struct E@ { int key; $T value; };
^$fn int order@(const void *x, const void *y) {
^return ((const struct E@ *)x)->key - ((const struct E@ *)y)->key; }
{ struct E@ s[3] = {{2, $b}, {3, $b}, {1, $a}}; qsort(s, 3, sizeof *s, order@); $r = s[0].value; }

^static $T found@;
^$fn int match@(const void *key, const void *x) { found@ = *($T const *)x; return 0; }
{ $T s = $a; found@ = $b; (void)bsearch("", &s, 1, sizeof s, match@); $r = found@; }

{ struct { char text[8]; $T x; } s = {"12", $b}; char *end; strtol((char *)&s, &end, 10);
  *($T *)(end + 6) = $a; $r = s.x; }
"""

# These need an aligned address, which a function may not have.
DATA_ROUTES = snippets("""
^$fn $T mask@(void *x) { return ($T)((uintptr_t)x & ~(uintptr_t)3); }
$r = mask@((void *)((uintptr_t)$a | $k % 4));

^$fn $T before@(char *x) { return ($T)(x - 3); }
$r = before@((char *)$a + 3);
""")

ROUTES = [
    route for text in (_CALLS, _MEMORY, _COPIES, _INTEGERS, _ESCAPES) for route in snippets(text)
]
