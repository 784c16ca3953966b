#ifndef CLOCK_H
#define CLOCK_H

#include <stdint.h>

#define MS 2000UL     /* ticks */
#define BEAT (MS / 4) /* the main loop runs this often */

void clock_start(void);
uint32_t clock_now(void);
void clock_await_beat(void);

static inline uint32_t clock_earlier(uint32_t a, uint32_t b) { return (int32_t)(a - b) < 0 ? a : b; }

#endif
