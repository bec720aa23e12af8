// Usage: emulate ROM FRAMES PICTURES
// Runs the ROM in mGBA, writes the screen of every frame as RGBA, and prints the cycles that its stopwatch left.

#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 240, HEIGHT = 160, RESULTS = 0x0203fff0 };

static void ignore(struct mLogger *logger, int category, enum mLogLevel level, const char *format, va_list arguments) {
    (void)logger, (void)category, (void)level, (void)format, (void)arguments;
}

int main(int count, char **arguments) {
    static color_t screen[WIDTH * HEIGHT];
    static struct mLogger logger = {.log = ignore};
    mLogSetDefaultLogger(&logger);
    struct mCore *core = count == 4 ? mCoreFind(arguments[1]) : NULL;
    if (!core || !core->init(core)) {
        fputs("usage: emulate ROM FRAMES PICTURES\n", stderr);
        return 2;
    }
    mCoreInitConfig(core, NULL);
    core->setVideoBuffer(core, screen, WIDTH);
    if (!mCoreLoadFile(core, arguments[1])) {
        fprintf(stderr, "%s: cannot load it\n", arguments[1]);
        return 1;
    }
    core->reset(core);
    FILE *file = fopen(arguments[3], "wb");
    int frames = atoi(arguments[2]), written = 0;
    for (int frame = 0; file && frame < frames; frame++) {
        core->runFrame(core);
        written += fwrite(screen, sizeof screen, 1, file);
    }
    if (!file || fclose(file) != 0 || written != frames) {
        perror(arguments[3]);
        return 1;
    }
    printf("first: %u\n", core->busRead32(core, RESULTS));
    printf("mean: %u\n", core->busRead32(core, RESULTS + 4));
    printf("worst: %u\n", core->busRead32(core, RESULTS + 8));
    return 0;
}
