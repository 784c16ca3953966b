/* The buzzer hub's side of PROTOCOL.md. */
#include <avr/interrupt.h>
#include <avr/wdt.h>
#include <stddef.h>

#include "clock.h"
#include "panel.h"
#include "serial.h"

#define GREETING "Hdice-referee\1" /* the last byte is the protocol's version */
#define GREETING_EVERY (50 * MS)
#define STATUS_EVERY (5 * MS)
#define FORGOTTEN_AFTER (3000 * MS)
#define QUEUE 128 /* half of what a sequence number can count */

/* The AVR is little-endian and pads nothing, so these are the bytes on the wire. */
struct start {
    char kind;
    uint16_t link;
};

struct poll {
    char kind;
    uint16_t link;
    uint32_t token;
    uint8_t next, lamps;
};

static struct status {
    char kind;
    uint16_t link;
    uint32_t token, heard, now, settled;
    uint16_t held;
    uint8_t first;
    struct edge edges[BUTTONS];
} status = {.kind = 'S'};

static struct edge queue[QUEUE]; /* from status.first up to next, until the host has them */
static uint8_t next;
static bool polled; /* until then there is no token to echo */

static uint8_t queued(void) { return next - status.first; }

static bool tell(struct edge edge) {
    if (queued() == QUEUE)
        return false;
    if (polled)
        queue[next++ % QUEUE] = edge;
    return true;
}

static void begin(uint16_t link) {
    status.link = link;
    status.heard = clock_now();
    status.first = next = 0;
    polled = false;
    panel_light(0);
}

static void listen(void) {
    const void *message;
    uint8_t length;
    while ((message = serial_receive(&length))) {
        const struct start *start = message;
        const struct poll *poll = message;
        if (length == sizeof *start && start->kind == 'B' && start->link != status.link) {
            begin(start->link);
        } else if (length == sizeof *poll && poll->kind == 'P' && poll->link && poll->link == status.link) {
            status.token = poll->token;
            status.heard = clock_now();
            polled = true;
            if ((uint8_t)(poll->next - status.first) <= queued())
                status.first = poll->next;
            panel_light(poll->lamps);
        }
    }
}

static void send_status(void) {
    uint8_t count = 0;
    status.now = clock_now();
    status.settled = panel_settled(status.now);
    status.held = panel_held();
    for (uint8_t number = status.first; number != next; number++) {
        const struct edge *edge = &queue[number % QUEUE];
        if (count < BUTTONS)
            status.edges[count++] = *edge;
        else
            status.settled = clock_earlier(status.settled, edge->at);
    }
    serial_send(&status, offsetof(struct status, edges) + count * sizeof(struct edge));
}

int main(void) {
    MCUSR = 0; /* the bootloader leaves by a watchdog reset, which keeps the watchdog on */
    wdt_disable();
    clock_start();
    panel_start();
    serial_start();
    sei();
    for (uint32_t spoke = 0;;) {
        clock_await_beat();
        uint8_t told = next;
        listen();
        panel_scan(tell);
        uint32_t now = clock_now();
        if (status.link && now - status.heard > FORGOTTEN_AFTER)
            begin(0);
        bool due = next != told || now - spoke >= (polled ? STATUS_EVERY : GREETING_EVERY);
        if (due && serial_idle()) {
            spoke = now;
            if (polled)
                send_status();
            else
                serial_send(GREETING, sizeof GREETING - 1);
        }
    }
}
