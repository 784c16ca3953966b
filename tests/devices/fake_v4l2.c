/* Preloaded, this makes a plain file into a webcam for the real OpenCV. The file holds the buffers, each
 * with a JPEG in it; deleting the file pulls the cable. Formats and controls are reported on stdout. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <linux/videodev2.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { BUFFER = 1 << 16, BUFFERS = 4 };

static struct v4l2_pix_format format = {.width = 640, .height = 480, .pixelformat = V4L2_PIX_FMT_YUYV};
static unsigned buffers, sequence;
static struct { unsigned id; int value; } controls[] = {
    {V4L2_CID_EXPOSURE_AUTO, 1}, {V4L2_CID_EXPOSURE_ABSOLUTE, 200},
    {V4L2_CID_AUTO_WHITE_BALANCE, 0}, {V4L2_CID_WHITE_BALANCE_TEMPERATURE, 4500},
};

static int fail(int number) { errno = number; return -1; }

static int *control(unsigned id) {
    for (unsigned n = 0; n < sizeof controls / sizeof *controls; n++)
        if (controls[n].id == id) return &controls[n].value;
    return NULL;
}

static void describe(struct v4l2_buffer *buffer) {
    buffer->length = buffer->bytesused = BUFFER;
    buffer->m.offset = buffer->index * BUFFER;
}

int ioctl(int fd, unsigned long request, ...) {
    va_list list;
    va_start(list, request);
    void *arg = va_arg(list, void *);
    va_end(list);
    if (_IOC_TYPE(request) != 'V') return ((int (*)(int, unsigned long, ...))dlsym(RTLD_NEXT, "ioctl"))(fd, request, arg);
    struct stat file;
    if (fstat(fd, &file) || !file.st_nlink) return fail(ENODEV);
    struct v4l2_format *asked = arg;
    struct v4l2_buffer *buffer = arg;
    struct v4l2_control *knob = arg;
    struct timespec now;
    switch ((unsigned)request) {
    case VIDIOC_QUERYCAP:
        ((struct v4l2_capability *)arg)->capabilities = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING;
        return 0;
    case VIDIOC_S_FMT:
        format = asked->fmt.pix;
        if (format.pixelformat != V4L2_PIX_FMT_MJPEG) format.pixelformat = V4L2_PIX_FMT_YUYV;
        /* fall through */
    case VIDIOC_G_FMT:
        asked->fmt.pix = format;
        return 0;
    case VIDIOC_REQBUFS:
        buffers = ((struct v4l2_requestbuffers *)arg)->count;
        return buffers > BUFFERS ? fail(ENOMEM) : 0;
    case VIDIOC_STREAMON:
        printf("stream %.4s %ux%u, exposure mode %d at %d, white balance mode %d\n", (char *)&format.pixelformat,
               format.width, format.height, controls[0].value, controls[1].value, controls[2].value);
        return fflush(stdout);
    case VIDIOC_DQBUF:
        usleep(10000);
        clock_gettime(CLOCK_MONOTONIC, &now);
        buffer->timestamp = (struct timeval){now.tv_sec, now.tv_nsec / 10000000 * 10000}; /* whole centiseconds */
        buffer->index = sequence++ % buffers;
        /* fall through */
    case VIDIOC_QUERYBUF:
        describe(buffer);
        return 0;
    case VIDIOC_QUERYCTRL:
        ((struct v4l2_queryctrl *)arg)->maximum = 10000;
        return control(knob->id) ? 0 : fail(EINVAL);
    case VIDIOC_S_CTRL:
        if (control(knob->id)) *control(knob->id) = knob->value;
        /* fall through */
    case VIDIOC_G_CTRL:
        if (!control(knob->id)) return fail(EINVAL);
        knob->value = *control(knob->id);
        return 0;
    default:
        return 0;
    }
}
