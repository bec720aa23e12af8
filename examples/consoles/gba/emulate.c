// Usage: emulate ROM PICTURES
// Runs the ROM in mGBA, writes the screen of every frame as RGBA, and prints the times that it left.

#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <stdio.h>

enum { WIDTH = 240, HEIGHT = 160, RESULTS = 0x02000000, CYCLES_PER_TICK = 64, FRAMES = 280 };

static void ignore(struct mLogger *logger, int category, enum mLogLevel level, const char *format, va_list arguments) {
    (void)logger, (void)category, (void)level, (void)format, (void)arguments;
}

int main(int count, char **arguments) {
    static color_t screen[WIDTH * HEIGHT];
    static struct mLogger logger = {.log = ignore};
    mLogSetDefaultLogger(&logger);
    struct mCore *core = count == 3 ? mCoreFind(arguments[1]) : NULL;
    if (!core || !core->init(core)) {
        fputs("usage: emulate ROM PICTURES\n", stderr);
        return 2;
    }
    mCoreInitConfig(core, NULL);
    core->setVideoBuffer(core, screen, WIDTH);
    if (!mCoreLoadFile(core, arguments[1])) {
        fprintf(stderr, "%s: cannot load it\n", arguments[1]);
        return 1;
    }
    core->reset(core);
    FILE *file = fopen(arguments[2], "wb");
    int written = 0;
    for (int frame = 0; file && frame < FRAMES; frame++) {
        core->runFrame(core);
        written += fwrite(screen, sizeof screen, 1, file);
    }
    if (!file || fclose(file) != 0 || written != FRAMES) {
        perror(arguments[2]);
        return 1;
    }
    printf("cycles of the first step: %u\n", core->busRead16(core, RESULTS) * CYCLES_PER_TICK);
    printf("cycles of the slowest other: %u\n", core->busRead16(core, RESULTS + 2) * CYCLES_PER_TICK);
    return 0;
}
