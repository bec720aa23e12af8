/* Draws every frame of an exported header on its canvas, one after another, as RGBA on standard output. */
#include <stdio.h>

#include "sheet.h"

#if defined(SHEET_PIXELS_RGB565) || defined(SHEET_PIXELS_RGB565_BE)
static uint32_t color(const sheet_frame *frame, unsigned x, unsigned y) {
    size_t at = sheet_pixel_index(frame, x, y);
#ifdef SHEET_PIXELS_RGB565
    uint32_t word = sheet_pixels[frame->page][at];
#else
    uint32_t word = (uint32_t)sheet_pixels[frame->page][2 * at] << 8 | sheet_pixels[frame->page][2 * at + 1];
#endif
    uint32_t red = (word >> 11) * 255 / 31, green = (word >> 5 & 63) * 255 / 63, blue = (word & 31) * 255 / 31;
    return word == sheet_keys[frame->page] ? 0 : 0xff000000 | red << 16 | green << 8 | blue;
}
#elif defined(SHEET_PIXELS_RGBA8)
static uint32_t color(const sheet_frame *frame, unsigned x, unsigned y) {
    const uint8_t *pixel = sheet_pixels[frame->page] + 4 * sheet_pixel_index(frame, x, y);
    return (uint32_t)pixel[3] << 24 | (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}
#elif defined(SHEET_PIXELS_BANKED4)
static uint32_t color(const sheet_frame *frame, unsigned x, unsigned y) {
    size_t at = sheet_pixel_index(frame, x, y);
    return sheet_palette[16 * sheet_banks[frame - sheet_frames] + (sheet_pixels[frame->page][at / 2] >> at % 2 * 4 & 15)];
}
#else
static uint32_t color(const sheet_frame *frame, unsigned x, unsigned y) {
    size_t bit = sheet_pixel_index(frame, x, y) * SHEET_BITS;
    return sheet_palette[sheet_pixels[frame->page][bit / 8] >> bit % 8 & ((1 << SHEET_BITS) - 1)];
}
#endif

int main(void) {
    const sheet_animation *run = &sheet_animations[SHEET_ANIM_RUN];
    if (run->first != SHEET_FRAME_HERO_4 || run->count != 6 || run->frame_us != 80000) return 1;
    if (sheet_frames[run->first].pivot_x != 28 * 16 || sheet_events[0].event != SHEET_EVENT_FOOTSTEP) return 1;
    for (const sheet_frame *frame = sheet_frames; frame < sheet_frames + SHEET_NUM_FRAMES; frame++) {
        for (unsigned at = 0; at < (unsigned)frame->canvas_width * frame->canvas_height; at++) {
            unsigned x = at % frame->canvas_width - frame->left, y = at / frame->canvas_width - frame->top;
            uint32_t argb = x < frame->width && y < frame->height ? color(frame, x, y) : 0;
            const uint8_t rgba[] = {(uint8_t)(argb >> 16), (uint8_t)(argb >> 8), (uint8_t)argb, (uint8_t)(argb >> 24)};
            fwrite(rgba, 1, sizeof rgba, stdout);
        }
    }
    return 0;
}
