// Both spellings, as programs declare them. With LENGTHS, Fortran's characters have their lengths.
#include <cblas.h>
#include <stddef.h>

#ifdef LENGTHS
#define LENGTH(x) , x
#else
#define LENGTH(x)
#endif

#define DECLARE(T, p)                                                                              \
  T p##dot_(const int *, const T *, const int *, const T *, const int *);                          \
  void p##axpy_(const int *, const T *, const T *, const int *, T *, const int *);                 \
  void p##scal_(const int *, const T *, T *, const int *);                                         \
  void p##gemv_(const char *, const int *, const int *, const T *, const T *, const int *,         \
                const T *, const int *, const T *, T *, const int *LENGTH(size_t));                \
  void p##gemm_(const char *, const char *, const int *, const int *, const int *, const T *,      \
                const T *, const int *, const T *, const int *, const T *, T *,                    \
                const int *LENGTH(size_t) LENGTH(size_t));

#ifdef __cplusplus
extern "C" {
#endif
DECLARE(float, s)
DECLARE(double, d)
#ifdef __cplusplus
}
#endif
