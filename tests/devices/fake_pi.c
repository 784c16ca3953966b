/* Preloaded, this makes a Linux machine look like a Pi 5 to the real gpiozero and lgpio.
 *
 * The header is gpiochip4, behind another chip. Lines follow a script, which is played up to the present
 * whenever anything looks at them, so they are never late on a busy machine, as interrupts are not. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/gpio.h>
#include <poll.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define LINES 54
#define KERNEL_QUEUE 16

struct step {
    int64_t ns, line, level, label;
};

static struct {
    uint64_t flags;
    int driven, shorted, reader, writer;
} lines[LINES];
static const struct step *script, *script_end;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
int dropped;

void fake_play(const struct step *steps, int count) {
    pthread_mutex_lock(&lock);
    script = steps;
    script_end = steps + count;
    pthread_mutex_unlock(&lock);
}

int fake_level(int n) {
    if (lines[n].flags & GPIO_V2_LINE_FLAG_OUTPUT)
        return lines[n].driven;
    return !lines[n].shorted && lines[n].flags & GPIO_V2_LINE_FLAG_BIAS_PULL_UP;
}

static void catch_up(void) {
    struct timespec now;
    pthread_mutex_lock(&lock);
    clock_gettime(CLOCK_MONOTONIC, &now);
    for (; script < script_end && script->ns <= now.tv_sec * 1000000000LL + now.tv_nsec; script++) {
        __auto_type line = &lines[script->line];
        struct gpio_v2_line_event oldest, event = {
            .timestamp_ns = script->ns,
            .offset = script->line,
            .id = script->label ? GPIO_V2_LINE_EVENT_RISING_EDGE : GPIO_V2_LINE_EVENT_FALLING_EDGE,
        };
        line->shorted = !script->level;
        if (!(line->flags & GPIO_V2_LINE_FLAG_EDGE_FALLING))
            continue;
        int queued = 0;
        REAL(ioctl)(line->reader, FIONREAD, &queued);
        if (queued >= KERNEL_QUEUE * sizeof event)
            dropped += read(line->reader, &oldest, sizeof oldest) > 0;
        write(line->writer, &event, sizeof event);
    }
    pthread_mutex_unlock(&lock);
}

int ppoll(struct pollfd *fds, nfds_t count, const struct timespec *timeout, const sigset_t *signals) {
    catch_up();
    return REAL(ppoll)(fds, count, timeout, signals);
}

static int file_of(const char *bytes, int count) {
    int fd = memfd_create("fake", 0);
    pwrite(fd, bytes, count, 0);
    return fd;
}

int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int mode = va_arg(rest, int);
    va_end(rest);
    if (!strcmp(path, "/proc/device-tree/model"))
        return file_of("Raspberry Pi 5 Model B Rev 1.0", 31);
    if (!strcmp(path, "/proc/device-tree/system/linux,revision"))
        return file_of("\x00\xc0\x41\x70", 4);
    if (strncmp(path, "/dev/gpiochip", 13))
        return REAL(open64)(path, flags, mode);
    if (!getenv("FAKE_PI_FORBIDDEN") && !strcmp(path + 13, "0"))
        return file_of("gpio-brcmstb@107d508500", 23);
    if (!getenv("FAKE_PI_FORBIDDEN") && !strcmp(path + 13, "4"))
        return file_of("pinctrl-rp1", 11);
    errno = getenv("FAKE_PI_FORBIDDEN") ? EACCES : ENOENT;
    return -1;
}
int open64(const char *path, int flags, ...) __attribute__((alias("open")));

static int claim(struct gpio_v2_line_request *request) {
    int n = request->offsets[0], ends[2];
    const char *busy = getenv("FAKE_PI_BUSY");
    if (busy && atoi(busy) == n) {
        errno = EBUSY;
        return -1;
    }
    pipe2(ends, O_NONBLOCK);
    for (int other = 0; other < LINES; other++)
        if (lines[other].reader == ends[0])
            lines[other].reader = 0;
    if (lines[n].writer)
        close(lines[n].writer);
    lines[n].flags = request->config.flags;
    lines[n].reader = request->fd = ends[0];
    lines[n].writer = ends[1];
    return 0;
}

int ioctl(int fd, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *data = va_arg(rest, void *);
    va_end(rest);
    struct gpiochip_info *chip = data;
    struct gpio_v2_line_info *info = data;
    struct gpio_v2_line_values *values = data;
    int n = 0;
    while (n < LINES - 1 && lines[n].reader != fd)
        n++;
    switch ((unsigned)request) {
    case GPIO_GET_CHIPINFO_IOCTL:
        *chip = (struct gpiochip_info){.name = "gpiochip", .lines = LINES};
        return pread(fd, chip->label, sizeof chip->label - 1, 0) < 0;
    case GPIO_V2_GET_LINEINFO_IOCTL:
        info->flags = lines[info->offset].flags;
        return 0;
    case GPIO_V2_GET_LINE_IOCTL:
        return claim(data);
    case GPIO_V2_LINE_GET_VALUES_IOCTL:
        catch_up();
        values->bits = fake_level(n);
        return 0;
    case GPIO_V2_LINE_SET_VALUES_IOCTL:
        lines[n].driven = values->bits & 1;
        return 0;
    }
    return REAL(ioctl)(fd, request, data);
}
