//! Depends on the crates that `installed` does not, so that checking it checks them.
