//! The settings and their parser.

mod parts_of_folders;
mod tables;
