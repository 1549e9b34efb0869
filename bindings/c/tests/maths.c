/* Linking tilt2048 must leave the caller with its own libm. Rust has functions of the same names,
 * which set no errno and round in another way. Each libm has its own habits in both, so the tests
 * compare this output with that of the same program built WITHOUT_TILT2048. */
#include <errno.h>
#include <math.h>

#include "check.h"

#ifndef WITHOUT_TILT2048
#include <tilt2048_inline.h>
#endif

static void print_result(const char *name, double result) {
    const int error = errno;
    printf("%s: %a, errno %d\n", name, result, error);
    errno = 0;
}

int main(void) {
    volatile double minus_one = -1, zero = 0;
#ifndef WITHOUT_TILT2048
    uint64_t tilted;
    OK(tilt2048_tilt(0x0110, TILT2048_LEFT, &tilted));
    CHECK(tilted == 2 && tilt2048_inline_tilt_capped(0x0110, TILT2048_LEFT) == 2);
#endif
    errno = 0;
    print_result("sqrt", sqrt(minus_one));
    print_result("fmod", fmod(minus_one, zero));
    print_result("cbrt", cbrt(zero + 27));
    return 0;
}
