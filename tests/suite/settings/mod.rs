//! The settings and their parser.

mod tables;
