"""The type of all objects, and the ways to make one.

Every pointer in a node always leads to an object that lasts to the end of the program. So any
chain of fields may be followed, and any node may be copied over any other.
"""

from random import Random

from tests.differential.heap.unit import snippets

_FIELDS = (
    *("unsigned a", "unsigned b", "unsigned unread", "unsigned v[6]", "Node *next"),
    *("Node *kids[2]", "unsigned *cell", "Visit visit", "Inner in", "Inner row[2]"),
)

# `$to` is a node that lasts.
INITIALIZER = (
    "{.a = $n, .b = $n, .v = {$n, $n, $n}, .next = $to, .kids = {$to, $to}, .cell = &($to)->b,"
    " .visit = $visit, .in = {$n, $to}, .row = {{$n, $to}, {$n, $to}}}"
)

_ALLOCATE = "^$fn void *get@(size_t n) { void *p = malloc(n); if (!p) abort(); return p; }\n"

# Each declares `$r`. Those on the heap may be freed, or left to last.
ON_HEAP = snippets(f"""
Node *$r = malloc(sizeof(Node)); FILL($r, $to);

Node *$r = calloc(1, sizeof(Node)); LINK($r, $to);

Node *$r = malloc(sizeof(Node)); *$r = *$to; $r = realloc($r, 2 * sizeof(Node));

{_ALLOCATE}Node *$r = get@(sizeof(Node)); memcpy($r, $to, sizeof(Node));

{_ALLOCATE}^$fn Node *make@(Node *to) {{ Node *p = get@(sizeof *p); FILL(p, to); return p; }}
^$fn Node *build@(Node *to) {{ Node *p = make@(to); p->next = to->next; return p; }}
Node *$r = $k & 1 ? build@($to) : make@($to);

^$fn void create@(Node **out, Node *to) {{ *out = malloc(sizeof(Node)); FILL(*out, to); }}
Node *$r; create@(&$r, $to);
""")

LASTING = snippets("""
^$fn Node *enrol@(Node *to) { Node *p = malloc(sizeof *p); FILL(p, to); return latest = p; }
Node *$r = enrol@($to);

^$fn Node *cached@(Node *to) { static Node *p; if (p && $k % 4) return p;
^p = malloc(sizeof *p); FILL(p, to); return p; }
Node *$r = cached@($to);

^$fn Node *reuse@(Node *to) { if ($k & 1) return to;
^Node *p = calloc(1, sizeof *p); LINK(p, to); return p; }
Node *$r = reuse@($to);

^$fn Node *attach@(Node *to) { Node *p = malloc(sizeof *p); FILL(p, to); to->next = p; return p; }
Node *$r = attach@($to);

^$fn Node *chain@(Node *to, unsigned d) { Node *t = d ? chain@(to, d - 1) : to;
^Node *p = malloc(sizeof *p); FILL(p, t); return p; }
Node *$r = chain@($to, 1);
""")

ON_STACK = snippets(f"""
Node $r_ = {INITIALIZER}, *$r = &$r_;

Node $r_[2] = {{*$to, *$to}}, *$r = $r_ + $k % 2;

Node $r_, *$r = &$r_; FILL($r, $to);
""")


def prelude(random: Random) -> str:
    fields = "; ".join(random.sample(_FIELDS, len(_FIELDS)))
    headers = ("stdarg", "stddef", "stdint", "stdio", "stdlib", "string")
    includes = "".join(f"#include <{header}.h>\n" for header in headers)
    return f"""{includes}\
#define MIX(value) do {{ unsigned m = (value); sum = (sum ^ sum >> 15 ^ m) * 16777619u; }} while (0)
#define OUTER(p, type, field) ((type *)((char *)(p) - offsetof(type, field)))
#define LINK(p, to) ((p)->next = (p)->kids[0] = (p)->kids[1] = (p)->in.link = (to), \\
  (p)->row[0].link = (p)->row[1].link = (to), (p)->cell = &(to)->a, (p)->visit = visit0)
#define FILL(p, to) (memset(p, 1, sizeof(Node)), LINK(p, to), (p)->unread = 7)
typedef struct Node Node, *NodeP, **SlotP;
typedef struct Inner {{ unsigned x; Node *link; }} Inner, *InnerP;
typedef unsigned *CellP, (*Visit)(Node *, unsigned *);
struct Node {{ {fields}; }};
static unsigned sum;
static volatile unsigned one = 1;"""
