/* Linking tilt2048 must leave the caller with its own libm. Rust has functions of the same names,
 * which set no errno and round in another way. */
#include <errno.h>
#include <math.h>
#include <tilt2048_inline.h>

#include "check.h"

int main(void) {
    volatile double minus_one = -1, zero = 0;
    uint64_t tilted;
    OK(tilt2048_tilt(0x0110, TILT2048_LEFT, &tilted));
    CHECK(tilted == 2 && tilt2048_inline_tilt_capped(0x0110, TILT2048_LEFT) == 2);

    errno = 0;
    CHECK(isnan(sqrt(minus_one)) && errno == EDOM);
    errno = 0;
    CHECK(isnan(fmod(minus_one, zero)) && errno == EDOM);
    /* Its last bit depends on the libm, so CI compares it with a program that has no tilt2048. */
    printf("%a\n", cbrt(zero + 27));
    return 0;
}
