//! What the kinds, fields, enums and classes of levels are called in Rust. None of them can clash.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use crate::generate::identifiers::{cast_module_name, field_name, variant_names};
use crate::level::{Members, Schema, Type};
use crate::support::paths::composed;

/// The names of the types that the editors define.
pub(super) struct TypeNames(HashMap<Type, Ident>);

impl TypeNames {
    pub(super) fn new(schema: &Schema) -> Self {
        let enums = Vec::from_iter(editors_enums(schema));
        let classes = Vec::from_iter(schema.classes.keys().map(String::as_str));
        let mut names = HashMap::new();
        for (own, of) in [(enums, Type::Enum as fn(String) -> Type), (classes, Type::Class)] {
            // The code beside them needs these two of the prelude.
            let spare = |name: String| {
                if matches!(&*name, "Option" | "Result") { name + "_" } else { name }
            };
            let idents = distinct(&own, variant_names(&own).into_iter().map(spare).collect());
            names.extend(
                own.iter().map(|&name| of(name.into())).zip(idents.iter().map(|it| ident(it))),
            );
        }
        Self(names)
    }

    pub(super) fn of(&self, of: &Type) -> &Ident {
        &self.0[of]
    }

    /// A type as code names it, from a module in which `levels` is that of the levels.
    pub(super) fn path(&self, of: &Type, levels: &TokenStream) -> TokenStream {
        match of {
            Type::Bool => quote!(bool),
            Type::Int => quote!(i32),
            Type::Float => quote!(f32),
            Type::Text | Type::Unknown => quote!(&'static str),
            Type::Color => quote!(runtime::Color),
            Type::Point => quote!([i32; 2]),
            Type::Object => quote!(runtime::level::ObjectId<#levels::Level>),
            Type::Picture => quote!(runtime::FrameId<#levels::super::Sheet>),
            Type::Level => quote!(#levels::Level),
            Type::Layer => quote!(#levels::Layer),
            Type::TileClass => quote!(#levels::TileClass),
            Type::Anim => quote!(#levels::super::Anim),
            Type::Frame => quote!(#levels::super::Frame),
            Type::Actor(cast) => {
                let module = ident(&cast_module_name(cast));
                quote!(#levels::super::#module::Actor)
            }
            Type::Enum(_) | Type::Class(_) => {
                let module = ident(if matches!(of, Type::Enum(_)) { "enums" } else { "classes" });
                let name = self.of(of);
                quote!(#levels::#module::#name)
            }
            Type::List(item) => {
                let item = self.path(item, levels);
                quote!(runtime::level::List<#item>)
            }
            Type::Option(inner) => {
                let inner = self.path(inner, levels);
                quote!(Option<#inner>)
            }
        }
    }
}

pub(super) fn editors_enums(schema: &Schema) -> impl Iterator<Item = &str> {
    schema
        .variants
        .keys()
        .filter_map(|of| if let Type::Enum(name) = of { Some(name.as_str()) } else { None })
}

/// A variant for each of `names`.
pub fn variants(names: &[&str]) -> Vec<String> {
    distinct(names, variant_names(names))
}

/// A field for each of `names`.
pub fn field_names(names: &[&str]) -> Vec<String> {
    distinct(names, names.iter().map(|name| field_name(name)).collect())
}

/// The same for `members`, as code has them.
pub(super) fn fields(members: &Members) -> Vec<Ident> {
    let fields = field_names(&Vec::from_iter(members.keys().map(String::as_str)));
    fields.iter().map(|it| ident(it)).collect()
}

/// Numbers the `wanted` identifiers that are the same, in the order of their `names`. None keeps the
/// shared one, so that new art cannot take over what a program meant by it.
fn distinct(names: &[&str], wanted: Vec<String>) -> Vec<String> {
    let mut idents = Vec::from_iter(wanted.into_iter().map(composed));
    let mut taken = HashSet::<String>::from_iter(idents.iter().cloned());
    let mut order = Vec::from_iter(0..names.len());
    order.sort_by_key(|&at| (&idents[at], names[at]));
    let groups =
        Vec::from_iter(order.chunk_by(|&a, &b| idents[a] == idents[b]).filter(|it| it.len() > 1));
    for group in groups {
        let shared = idents[group[0]].clone();
        let numbered = (1..).map(|number| format!("{shared}_{number}"));
        for (&at, ident) in group.iter().zip(numbered.filter(|it| taken.insert(it.clone()))) {
            idents[at] = ident;
        }
    }
    idents
}

/// It is raw if it is a keyword.
pub(super) fn ident(name: &str) -> Ident {
    if crate::generate::identifiers::is_keyword(name) {
        Ident::new_raw(name, Span::call_site())
    } else {
        Ident::new(name, Span::call_site())
    }
}
