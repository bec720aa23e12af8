//! One mistake gives one error, at the argument, with its cure.
//!
//! This is a program of its own, so that its cargo never runs beside those that the suite starts.

#[test]
#[cfg_attr(windows, ignore = "the messages spell paths with forward slashes")]
fn each_mistake_has_its_message() {
    trybuild::TestCases::new().compile_fail("ui/*.rs");
}
