// Runs a script on Duktape, with the globals `print` and `rounds`.

// The whole engine. It comes first because it chooses the features of the system headers.
#include <duktape/duktape.c>

#include "workload.h"

static duk_ret_t print(duk_context *context) {
  duk_push_string(context, " ");
  duk_insert(context, 0);
  duk_join(context, duk_get_top(context) - 1);
  puts(duk_to_string(context, -1));
  return 0;
}

int main(int argc, char **argv) {
  duk_context *context = duk_create_heap_default();
  duk_push_c_function(context, print, DUK_VARARGS);
  duk_put_global_string(context, "print");
  duk_push_int(context, parse_rounds(argc, argv));
  duk_put_global_string(context, "rounds");

  char *script = read_input_file(argc, argv);
  bool failed = duk_peval_string(context, script) != 0;
  if (failed)
    fprintf(stderr, "%s\n", duk_safe_to_stacktrace(context, -1));

  free(script);
  duk_destroy_heap(context);
  return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
