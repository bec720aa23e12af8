// Usage: emulate ROM PICTURE
// Runs the ROM in mGBA until it has timed itself, prints that, and writes its screen as RGBA.

#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <stdio.h>

enum { WIDTH = 240, HEIGHT = 160, RESULTS = 0x02000000, CYCLES_PER_TICK = 64, MAX_FRAMES = 1000 };

static void ignore(struct mLogger *logger, int category, enum mLogLevel level, const char *format, va_list arguments) {
    (void)logger, (void)category, (void)level, (void)format, (void)arguments;
}

int main(int count, char **arguments) {
    static color_t screen[WIDTH * HEIGHT];
    static struct mLogger logger = {.log = ignore};
    mLogSetDefaultLogger(&logger);
    struct mCore *core = count == 3 ? mCoreFind(arguments[1]) : NULL;
    if (!core || !core->init(core)) {
        fputs("usage: emulate ROM PICTURE\n", stderr);
        return 2;
    }
    mCoreInitConfig(core, NULL);
    core->setVideoBuffer(core, screen, WIDTH);
    if (!mCoreLoadFile(core, arguments[1])) {
        fprintf(stderr, "%s: cannot load it\n", arguments[1]);
        return 1;
    }
    core->reset(core);
    for (int frame = 0; core->busRead16(core, RESULTS + 2) == 0; frame++) {
        if (frame == MAX_FRAMES) {
            fputs("the ROM never finished\n", stderr);
            return 1;
        }
        core->runFrame(core);
    }
    core->runFrame(core);
    core->runFrame(core);
    printf("cycles of the first step: %u\n", core->busRead16(core, RESULTS) * CYCLES_PER_TICK);
    printf("cycles of the slowest other: %u\n", core->busRead16(core, RESULTS + 2) * CYCLES_PER_TICK);
    FILE *file = fopen(arguments[2], "wb");
    if (!file || fwrite(screen, sizeof screen, 1, file) != 1 || fclose(file) != 0) {
        perror(arguments[2]);
        return 1;
    }
    return 0;
}
