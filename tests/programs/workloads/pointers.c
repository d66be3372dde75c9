// Pointer chasing: linked lists, a balanced tree and disjoint sets.
#include "workload.h"

enum { NODES = 8000 };

typedef struct Link {
  struct Link *next;
  uint32_t key;
} Link;

static Link *merge(Link *left, Link *right) {
  Link *head;
  Link **tail = &head;
  while (left && right) {
    Link **smaller = left->key <= right->key ? &left : &right;
    *tail = *smaller;
    tail = &(*smaller)->next;
    *smaller = *tail;
  }
  *tail = left ? left : right;
  return head;
}

static Link *sort(Link *list) {
  if (!list || !list->next)
    return list;
  Link *middle = list;
  for (Link *fast = list->next; fast && fast->next; fast = fast->next->next)
    middle = middle->next;
  Link *second_half = middle->next;
  middle->next = NULL;
  return merge(sort(list), sort(second_half));
}

static void lists(uint64_t *checksum) {
  static Link links[NODES];
  Link *list = NULL;
  for (int i = 0; i < NODES; i++) {
    links[i] = (Link){list, random_bits()};
    list = &links[i];
  }
  for (list = sort(list); list; list = list->next)
    mix(checksum, list->key);
}

// A search tree by key that is also a heap by random priority, which keeps it balanced.
typedef struct Treap {
  struct Treap *children[2];
  uint32_t key, priority;
} Treap;

static Treap *insert(Treap *root, Treap *node) {
  if (!root)
    return node;
  int side = node->key > root->key;
  Treap *child = root->children[side] = insert(root->children[side], node);
  if (child->priority <= root->priority)
    return root;
  root->children[side] = child->children[!side];
  child->children[!side] = root;
  return child;
}

static bool contains(const Treap *tree, uint32_t key) {
  while (tree && tree->key != key)
    tree = tree->children[key > tree->key];
  return tree != NULL;
}

static void mix_in_order(uint64_t *checksum, const Treap *tree) {
  if (!tree)
    return;
  mix_in_order(checksum, tree->children[0]);
  mix(checksum, tree->priority);
  mix_in_order(checksum, tree->children[1]);
}

static void trees(uint64_t *checksum) {
  static Treap nodes[NODES];
  Treap *root = NULL;
  for (int i = 0; i < NODES; i++) {
    nodes[i] = (Treap){.key = random_below(2 * NODES), .priority = random_bits()};
    if (!contains(root, nodes[i].key))
      root = insert(root, &nodes[i]);
  }
  mix_in_order(checksum, root);
}

typedef struct Set {
  struct Set *parent;
  int size;
} Set;

static Set *representative(Set *set) {
  for (; set->parent != set; set = set->parent)
    set->parent = set->parent->parent;
  return set;
}

static void disjoint_sets(uint64_t *checksum) {
  static Set sets[NODES];
  for (int i = 0; i < NODES; i++)
    sets[i] = (Set){&sets[i], 1};
  for (int i = 0; i < 3 * NODES; i++) {
    Set *kept = representative(&sets[random_below(NODES)]);
    Set *absorbed = representative(&sets[random_below(NODES)]);
    if (kept != absorbed) {
      absorbed->parent = kept;
      kept->size += absorbed->size;
    }
    mix(checksum, kept->size);
  }
}

int main(int argc, char **argv) {
  int rounds = parse_rounds(argc, argv);
  repeat_and_report("lists", lists, rounds);
  repeat_and_report("trees", trees, rounds);
  repeat_and_report("disjoint sets", disjoint_sets, rounds);
}
