// !n in decimal on FLINT 3.7's radix module, in base 10^19 and on two threads. Usage: PROGRAM N, for even N from 200.
// Link with -lflint -lgmp -lpthread. FLINT must have been built with its module fft_small.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include "flint.h"
#include "radix.h"

static radix_t base;
typedef struct { nn_ptr limbs; slong len; } number;
// Two steps from an even k make x -> k(k+1)x + k. Those of k = 2lo .. 2hi-2 compose to x -> px + q.
typedef struct { ulong lo, hi; int need_p, fork; number p, q; } span;

static void scale_add(number *x, ulong factor, ulong term) {
  ulong carry = radix_mul_1(x->limbs, x->limbs, x->len, factor, base);
  if (carry) x->limbs[x->len++] = carry;
  if (term && radix_add(x->limbs, x->limbs, x->len, &term, 1, base)) x->limbs[x->len++] = 1;
}

static number product(number x, number y, number plus) {
  if (x.len < y.len) return product(y, x, plus);
  number z = {malloc(8 * (x.len + y.len + 2)), x.len + y.len};
  radix_mul(z.limbs, x.limbs, x.len, y.limbs, y.len, base);
  if (plus.len && radix_add(z.limbs, z.limbs, z.len, plus.limbs, plus.len, base)) z.limbs[z.len++] = 1;
  while (z.len > 1 && !z.limbs[z.len - 1]) z.len--;
  return z;
}

static void *fold(void *arg) {
  span *s = arg;
  if (s->hi - s->lo <= 32) {
    s->p = (number){calloc(40, 8), 1}, s->q = (number){calloc(40, 8), 1}, s->p.limbs[0] = 1;
    for (ulong k = 2 * s->lo; k < 2 * s->hi; k += 2) scale_add(&s->p, k * (k + 1), 0), scale_add(&s->q, k * (k + 1), k);
    return NULL;
  }
  span a = {s->lo, (s->lo + s->hi) / 2, s->need_p}, b = {a.hi, s->hi, 1};
  if (s->fork) {
    pthread_t other;
    pthread_create(&other, NULL, fold, &a);
    fold(&b);
    pthread_join(other, NULL);
    flint_set_num_threads(2);
  } else {
    fold(&a), fold(&b);
  }
  s->q = product(a.q, b.p, b.q);
  if (s->need_p) s->p = product(a.p, b.p, (number){0});
  free(a.p.limbs), free(a.q.limbs), free(b.p.limbs), free(b.q.limbs);
  return NULL;
}

int main(int argc, char **argv) {
  ulong n = strtoul(argv[1], NULL, 10);
  radix_init(base, 10, 19);
  span all = {1, n / 2, 0, 1};
  fold(&all);
  scale_add(&all.q, n, 1);
  puts(radix_get_str_decimal(NULL, all.q.limbs, all.q.len, 0, base));
}
