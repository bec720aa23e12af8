//! Facings that are named as directions.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::number;
use crate::Cast;

/// Lets a vector choose the facing, if every one is named as a direction.
pub(super) fn compass(cast: &Cast) -> Option<TokenStream> {
    let points = cast.facings.iter().enumerate().map(|(at, name)| {
        let at = number(at);
        let [right, down] = direction(name)?.map(Literal::i8_unsuffixed);
        Some(quote!((Self::ALL[#at], [#right, #down])))
    });
    let points = points.collect::<Option<Vec<_>>>()?;
    Some(quote! {
        impl runtime::generic::Compass for Facing {
            const POINTS: &'static [(Self, [i8; 2])] = &[#(#points),*];
        }

        impl Facing {
            /// The one that is nearest to a movement, with y down; none if none leads that way.
            pub fn from_vector<T: runtime::generic::Coordinate>(x: T, y: T) -> Option<Self> {
                runtime::__private::nearest_facing([x, y], None)
            }
        }
    })
}

/// The step to the right and down that a name such as `up`, `down_left`, `NorthEast` or `sw` means.
fn direction(name: &str) -> Option<[i8; 2]> {
    const ACROSS: [[&str; 3]; 3] = [["left", "west", "w"], ["", "", ""], ["right", "east", "e"]];
    const DOWN: [[&str; 5]; 3] =
        [["up", "north", "n", "back", "top"], [""; 5], ["down", "south", "s", "front", "bottom"]];
    let letters = name.to_ascii_lowercase().replace([' ', '-', '_', '/', '.'], "");
    let spells = |across: &str, down: &str| {
        letters == [down, across].concat() || letters == [across, down].concat()
    };
    let mut steps = (0..9).map(|at| [at % 3, at / 3]).filter(|&step| step != [1, 1]);
    let step = steps.find(|&[x, y]| ACROSS[x].iter().any(|a| DOWN[y].iter().any(|b| spells(a, b))));
    Some(step?.map(|it| it as i8 - 1))
}
