//! From pixels to a device's bytes.

mod device_formats;
mod devices;
