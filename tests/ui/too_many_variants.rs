#[derive(Clone, Copy)]
#[repr(u16)]
enum Small {
    Only,
}

impl tiny_atlas::__private::Variants for Small {
    const EVERY: &'static [Self] = &[Self::Only];
}

impl Small {
    fn all() -> [Self; 60000] {
        tiny_atlas::__all_variants!(60000)
    }
}

fn main() {
    Small::all();
}
