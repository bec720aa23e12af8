//! What users have stored with a release.

mod saves;
mod sheets;
