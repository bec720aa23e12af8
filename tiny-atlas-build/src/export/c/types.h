/*credit*/
#ifndef @SHEET_H
#define @SHEET_H

#include <stddef.h>
#include <stdint.h>

/* Each file that uses a table gets a copy, so use the pixels from one. */
#ifdef __GNUC__
#define @SHEET_TABLE __attribute__((unused, aligned(4))) static const
#else
#define @SHEET_TABLE static const
#endif

/* Units are pixels, with y down. A frame's canvas is its area before trimming. */
typedef struct {
    uint16_t x, y;          /* its pixels on the page */
    uint16_t width, height; /* their size when upright */
    uint16_t left, top;     /* their place on the canvas */
    uint16_t canvas_width, canvas_height;
    int32_t pivot_x, pivot_y; /* on the canvas, in sixteenths of a pixel */
    uint16_t duration_ms;
    uint8_t page;
    uint8_t rotated; /* 1 if the page has it turned a quarter counter-clockwise */
} @sheet_frame;

typedef struct {
    uint16_t first, count; /* its frames */
    uint16_t direction;    /* 0 forward, 1 reverse, 2 ping-pong, 3 ping-pong from the end */
    uint16_t repeat;       /* its passes, of which each way of a ping-pong is one; 0 loops */
    uint32_t frame_us;     /* how long every frame lasts; 0 if each has its duration_ms */
} @sheet_animation;

/* Where a slice is on the canvas, from one frame to another. */
typedef struct {
    uint16_t slice, first, last;
    int16_t x, y;
    uint16_t width, height;
    int32_t point_x, point_y; /* its pivot or else its middle, in sixteenths of a pixel */
    int16_t center_x, center_y; /* the middle of its nine parts, from its corner; all 0 if it has none */
    uint16_t center_width, center_height;
} @sheet_slice;

typedef struct {
    uint16_t frame, event;
} @sheet_event;

/* A frame's insets as a nine-slice. */
typedef struct {
    uint16_t frame, left, top, right, bottom;
} @sheet_border;

typedef struct {
    uint16_t columns, rows;
    uint16_t first; /* in @sheet_cells, which has their frames row by row */
} @sheet_grid;

typedef struct {
    uint16_t line_height;
    int16_t baseline;
    int32_t fallback;                /* a code point, or -1 */
    uint32_t first, count;           /* in @sheet_glyphs, by code point */
    uint32_t first_pair, pair_count; /* in @sheet_kerning */
} @sheet_font;

typedef struct {
    uint32_t code_point;
    int32_t frame; /* whose pivot is the pen, at the line's top; or -1 */
    int16_t advance;
} @sheet_glyph;

typedef struct {
    uint32_t first, second;
    int16_t amount;
} @sheet_pair;

typedef struct {
    uint16_t width, height;
} @sheet_size;
