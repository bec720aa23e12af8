//! The shape of the source: each stage uses only those before it, and no modules import each other.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Item, Meta, UseTree};
use tiny_atlas_tests::Folder;

/// A module or an item, from its crate's root.
type Name = Vec<String>;

#[derive(Default)]
struct Crate {
    modules: BTreeSet<Name>,
    /// What each `use` makes a name stand for.
    aliases: BTreeMap<Name, Name>,
    /// Each module, with a path that it mentions.
    mentions: Vec<(Name, Name)>,
}

impl Crate {
    fn read(root: &Path) -> Self {
        let mut this = Self::default();
        this.read_module(root, root.parent().unwrap(), Name::new());
        this
    }

    fn read_module(&mut self, file: &Path, folder: &Path, module: Name) {
        self.modules.insert(module.clone());
        for item in syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap().items {
            match item {
                Item::Mod(child) if child.attrs.iter().any(is_for_tests) => {}
                Item::Mod(child) if child.content.is_none() => {
                    let name = child.ident.to_string();
                    let flat = folder.join(format!("{name}.rs"));
                    let folder = folder.join(&name);
                    let file = if flat.exists() { flat } else { folder.join("mod.rs") };
                    self.read_module(&file, &folder, [&module[..], &[name]].concat());
                }
                _ => Mentions { module: &module, found: self }.visit_item(&item),
            }
        }
    }

    /// The module that defines what `name` stands for, through any re-exports.
    fn home(&self, name: &[String]) -> Option<Name> {
        let len = (0..=name.len()).rfind(|&len| self.modules.contains(&name[..len]))?;
        match name.get(..=len).and_then(|item| self.aliases.get(item)) {
            Some(target) if !target.starts_with(&name[..=len]) => {
                self.home(&[target, &name[len + 1..]].concat())
            }
            _ => Some(name[..len].into()),
        }
    }

    /// Which module uses which of its siblings, counting all that is inside each.
    fn uses(&self) -> BTreeSet<(Name, Name)> {
        let lift = |(from, to): &(Name, Name)| {
            let to = self.home(to)?;
            let fork = from.iter().zip(&to).position(|(a, b)| a != b)?;
            Some((from[..=fork].into(), to[..=fork].into()))
        };
        self.mentions.iter().filter_map(lift).collect()
    }

    /// The uses that lie on a cycle, or lead from one cycle to another.
    fn cycles(&self) -> Vec<String> {
        let mut uses = self.uses();
        loop {
            let before = uses.clone();
            uses.retain(|(from, to)| {
                before.iter().any(|it| it.0 == *to) && before.iter().any(|it| it.1 == *from)
            });
            if uses == before {
                return uses.iter().map(describe).collect();
            }
        }
    }

    /// The uses of a stage that is not an earlier one. Stages side by side are joined by `,`.
    fn reaching_ahead(&self, stages: &str) -> Vec<String> {
        let rank = |name: &Name| {
            let rank = stages.split(' ').position(|stage| stage.split(',').any(|it| it == name[0]));
            rank.unwrap_or_else(|| panic!("`{}` is none of the stages: {stages}", name[0]))
        };
        self.modules.iter().filter(|it| it.len() == 1).for_each(|it| _ = rank(it));
        self.uses()
            .iter()
            .filter(|(from, to)| from.len() == 1 && rank(to) >= rank(from))
            .map(describe)
            .collect()
    }
}

fn describe((from, to): &(Name, Name)) -> String {
    format!("{} uses {}", from.join("::"), to.join("::"))
}

fn is_for_tests(attribute: &syn::Attribute) -> bool {
    matches!(&attribute.meta, Meta::List(list) if list.path.is_ident("cfg") && list.tokens.to_string().contains("test"))
}

struct Mentions<'a> {
    module: &'a Name,
    found: &'a mut Crate,
}

impl Mentions<'_> {
    fn add(&mut self, path: impl IntoIterator<Item = String>) -> Name {
        let mut name = self.module.clone();
        for segment in path {
            match &*segment {
                "crate" => name.clear(),
                "super" => _ = name.pop(),
                "self" => {}
                _ => name.push(segment),
            }
        }
        self.found.mentions.push((self.module.clone(), name.clone()));
        name
    }

    fn add_tree(&mut self, prefix: &[String], tree: &UseTree) {
        let with = |segment: &syn::Ident| [prefix, &[segment.to_string()]].concat();
        let (target, alias) = match tree {
            UseTree::Path(path) => return self.add_tree(&with(&path.ident), &path.tree),
            UseTree::Group(group) => {
                return group.items.iter().for_each(|it| self.add_tree(prefix, it));
            }
            UseTree::Glob(_) => return drop(self.add(prefix.to_vec())),
            UseTree::Name(it) => (with(&it.ident), &it.ident),
            UseTree::Rename(it) => (with(&it.ident), &it.rename),
        };
        let target = self.add(target);
        self.found.aliases.insert([self.module, &[alias.to_string()][..]].concat(), target);
    }
}

impl Visit<'_> for Mentions<'_> {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.add(path.segments.iter().map(|it| it.ident.to_string()));
        }
        visit::visit_path(self, path);
    }

    // `pub(in crate::canvas)` uses nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

fn read(root: &str) -> Crate {
    Crate::read(&Path::new("..").join(root))
}

#[test]
fn each_stage_uses_only_those_before_it() {
    let stages = "support image level model sheet settings import edit pack convert generate export builder init open";
    assert_eq!(read("tiny-atlas-build/src/lib.rs").reaching_ahead(stages), [""; 0]);
    let stages = "math sheet pixels sprite,player cast draw layout,level batch canvas";
    assert_eq!(read("tiny-atlas/src/lib.rs").reaching_ahead(stages), [""; 0]);
}

#[test]
fn no_modules_import_each_other() {
    let backends = fs::read_dir("../tiny-atlas/backends")
        .unwrap()
        .map(|it| it.unwrap().path().join("src/lib.rs"));
    let crates = [
        "tiny-atlas",
        "tiny-atlas/format",
        "tiny-atlas/reload",
        "tiny-atlas/conformance",
        "tiny-atlas-build",
        "tiny-atlas-macros",
    ];
    let roots = crates
        .map(|it| format!("../{it}/src/lib.rs").into())
        .into_iter()
        .chain(["../tiny-atlas-build/cli/src/main.rs".into()]);
    let cycles = roots
        .chain(backends.filter(|it| it.exists()))
        .map(|root| (Crate::read(&root).cycles(), root));
    assert_eq!(Vec::from_iter(cycles.filter(|(cycles, _)| !cycles.is_empty())), []);
}

#[test]
fn the_check_sees_through_re_exports() {
    let folder = Folder::default();
    folder
        .write("lib.rs", "mod a; mod b; pub use b::Late;")
        .write("a/mod.rs", "mod inner; pub struct Early;")
        .write("a/inner.rs", "fn f(_: crate::Late) {}")
        .write("b.rs", "use super::a::{self, Early}; pub struct Late;");
    let found = Crate::read(&folder.path("lib.rs"));
    assert_eq!(found.reaching_ahead("a b"), ["a uses b"]);
    assert_eq!(found.cycles(), ["a uses b", "b uses a"]);
}
