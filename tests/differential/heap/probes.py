"""Accesses whose result depends on whether two pointers are equal."""

from tests.differential.heap.unit import snippets

# `$x` and `$y` point to integers.
ON_CELLS = snippets("""
*$x = $n; *$y = $n; MIX(*$x);

*$y = $n; *$x = $n; MIX(*$y);

{ unsigned t = *$x; *$y += $n; MIX(t + 3 * *$x); }

{ *$x = $n; unsigned t = *$y; *$x = $n; MIX(t); }

for (unsigned j = 0, e = 2 + $k % 3; j < e; j++) { *$x += j; *$y ^= *$x + $n; }
MIX(*$x);

{ unsigned t = 0; for (unsigned j = 0, e = 3 * one; j < e; j++) { t += *$x; *$y = t + j; } MIX(t); }

*$x = $n; if ($k & 3) *$y = $n; MIX(*$x); MIX($x == $y);

*$x = $n; memset($y, $n, sizeof(unsigned)); MIX(*$x);

*$x = $n; ((unsigned char *)$y)[1] = $n; MIX(*$x);

*$x = $n; sscanf("123", "%u", $y); MIX(*$x);

^$fn unsigned peek@(const unsigned *p) { return *p * $n; }
{ *$x = $n; unsigned t = peek@($y); *$x = $n; t += peek@($y); *$x = 0; MIX(t); }

^$fn unsigned both@(unsigned *p, unsigned *q) { *p = $n; *q = $n; return *p; }
MIX(both@($x, $y));

^static unsigned *held@;
^$fn void poke@(void) { *held@ += $n; }
^static void (*volatile hook@)(void) = poke@;
held@ = $y; *$x = $n; poke@(); MIX(*$x); *$x = $n; hook@(); MIX(*$x);
""")

# `$x` and `$y` point to pointers to nodes; `$to` and `$other` are nodes that last.
ON_SLOTS = snippets("""
*$x = $to; *$y = $other; $other->a = $n; (*$x)->a = $n; MIX($other->a);

*$y = $to; { Node *t = *$x; $to->b = $n; t->b += $n; MIX($to->b); }

for (unsigned j = 0; j < 3; j++) { (*$x)->a += $n; *$y = (*$x)->next; }
MIX((*$x)->a);
""")

# `$x` and `$y` point to nodes.
ON_NODES = snippets("""
$x->a = $n; memmove($y, $to, sizeof(Node)); MIX($x->a); MIX(*$x->cell);

$x->in.x = $n; $y->in = $to->row[$k % 2]; MIX($x->in.x); MIX($x->in.link->a);

$y->cell = &$to->v[1]; $to->v[1] = $n; *$x->cell = $n; MIX($to->v[1]);

$y->visit = $visit; $x->a = $n; MIX($x->visit($y, &$x->b)); MIX($x->a + $x->b);

$x->v[3] = $n; for (unsigned *w = $y->v; w != $y->v + 6; w++) *w += $x->v[3];
MIX($x->v[3] + $x->v[5]);

for (unsigned j = 0; j < 5; j++) $y->v[j + 1] = $x->v[j] + $n;
MIX($x->v[5]);

{ ptrdiff_t d = (char *)&$y->b - (char *)$y; $x->b = $n; *(unsigned *)((char *)$y + d) = $n; }
MIX($x->b);

{ Node *w = $y; for (unsigned j = 0; j < 3; j++, w = w->next) { w->a += $x->a; w->unread = j; } }
MIX($x->a);

^$fn unsigned byValue@(Node s, Node *p) { p->a += $n; s.b += $n; *s.cell += 1; return s.a + s.b; }
MIX(byValue@(*$x, $y)); MIX($x->a + $x->b);

^$fn int compare@(const void *p, const void *q) {
^unsigned s = (*(Node *const *)p)->a, t = (*(Node *const *)q)->a; return (s > t) - (s < t); }
{ Node *s[3] = {$y, $to, $other}; $x->a = $n; qsort(s, 3, sizeof *s, compare@);
  MIX(s[0]->a); $x->a = $n; MIX(s[2]->a); }

^$fn void step@(unsigned *restrict p, unsigned *restrict q) { *p += *q; *q ^= $n; *p += *q; }
for (unsigned j = 0; j < 2 + one; j++) { step@(&$x->a, &$y->b); step@(&$y->b, &$x->a); }
MIX($x->a + $y->b);

^$fn void pass@(unsigned *restrict p, const unsigned *restrict q) { *p = *q + $n; }
for (unsigned j = 0, e = 4 + one; j < e; j++) pass@($x->v + j + 1, $y->v + j);
MIX($x->v[5]);

^$fn void add@(unsigned *restrict p, const unsigned *restrict q, unsigned n) {
^for (unsigned j = 0; j < n; j++) p[j] += q[j] * $n; }
for (unsigned j = 0; j < 3; j++) add@($x->v + j % 2 * 3, $y->v + 3 - j % 2 * 3, 2 + one);
add@($x->v + 2, $y->v, 2); add@($y->v + 4, $x->v + 2, 2); MIX($x->v[0] + $x->v[5]);

^$fn unsigned weave@(unsigned *restrict p, unsigned *restrict q) {
^for (unsigned j = 0; j < 5; j += 2) { p[j] += $n; q[j] ^= p[j]; } return *p; }
MIX(weave@($x->v, $y->v + 1)); MIX(weave@($y->v + 1, $x->v));

^$var unsigned own@ = $n;
for (unsigned j = 0; j < 2; j++) { own@ += $x->a; $y->a ^= own@; }
MIX(own@);
""")

# The bodies of callbacks.
VISITS = (
    "p->a += $n; return *q;",
    "*q = $n; p->b = $n; return *q;",
    "return p->a + *p->cell;",
    "*p->cell += *q; return p->next->a;",
    "p->next = p->in.link; return p->v[1];",
)
