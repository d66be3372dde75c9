// Searches some positions to the depth that the argument gives. The package's own program runs the
// engine beside two other threads, which poll it.

#include "driver.h"

#include "attack.h"
#include "eval.h"
#include "fen.h"
#include "hash.h"
#include "material.h"
#include "move_do.h"
#include "option.h"
#include "pawn.h"
#include "pst.h"
#include "random.h"
#include "search.h"
#include "trans.h"
#include "value.h"
#include "vector.h"

// What the engine needs of the rest.
int pipefd_a2e[2];
namespace engine {
FILE *pipefd_a2e_0_stream, *pipefd_e2a_1_stream;
void event() {}
void send(const char[], ...) {}
} // namespace engine

using namespace engine;

static const char *const Positions[] = {
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w - - 0 9",
    "2r2rk1/pp3ppp/4pn2/q2p4/3P4/P1N1P3/1PQ2PPP/2R2RK1 b - - 0 18",
    "8/5pk1/r5p1/7p/R4P1P/6P1/5K2/8 w - - 0 40",
};

int main(int argc, char **argv) {
  REQUIRE(argc == 2);
  void (*const steps[])() = {option_init,   square_init,    piece_init,  pawn_init_bit,
                             value_init,    vector_init,    attack_init, move_do_init,
                             random_init,   hash_init,      pawn_init,   pawn_alloc,
                             material_init, material_alloc, pst_init,    eval_init};
  for (auto step : steps)
    step();
  option_set("OwnBook", "false");
  trans_init(Trans);
  trans_alloc(Trans);

  for (const char *position : Positions) {
    search_clear();
    board_from_fen(SearchInput->board, position);
    SearchInput->depth_is_limited = true;
    SearchInput->depth_limit = atoi(argv[1]);
    search();
    printf("%d %d %lld\n", SearchBest->move, SearchBest->value, (long long)SearchCurrent->node_nb);
  }
}
