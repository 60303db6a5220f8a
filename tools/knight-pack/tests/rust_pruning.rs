//! What `pack_rust` keeps of a core, on small stand-ins in which all that must go is named `gone`.

mod rust_package;

use rust_package::{manifest, output_of, pack};

/// The packed file, once it is known to print `expected` and to hold nothing named `gone`.
fn pruned(core: &str, main: &str, expected: &str) -> String {
    let packed = pack(&format!(
        "{}\n--- core/src/lib.rs\n#![no_std]\nextern crate alloc;\n{core}\
         {}\n--- user/src/main.rs\n{main}",
        manifest("core", "knight-core", ""),
        manifest("user", "user", "knight-core.path = '../core'"),
    ))
    .unwrap();
    assert_eq!(packed.warnings, [""; 0], "{}", packed.source);
    assert!(!packed.source.to_lowercase().contains("gone"), "{}", packed.source);
    assert_eq!(output_of(&packed.source), expected);
    packed.source
}

#[test]
fn unreached_items_methods_impls_imports_and_modules_go() {
    let core = r#"
        mod gone_module { pub fn gone() {} pub mod inner { pub const GONE: u8 = 0; } }
        pub use gone_module::{gone, inner::GONE};
        pub mod named_only { pub fn gone() {} }
        mod twice { pub fn twice() { super::gone() } pub(crate) fn of(n: u8) -> u8 { 2 * n } }
        pub use twice::twice;
        pub trait GoneTrait { fn gone(&self) {} }
        macro_rules! gone_macro { () => { gone() } }
        pub fn gone_caller() { gone_macro!() }

        /// A comment that is gone.
        #[derive(PartialEq, Eq)]
        pub struct Kept(pub u8);
        pub struct Gone;
        impl Kept {
            pub fn len(&self) -> u8 { twice::of(self.0) }
            pub fn for_dead_code(&self) {}
            pub fn for_judge(&self) {}
            pub fn is_empty(&self) -> bool { gone(); false }
        }
        impl Gone { pub fn len(&self) -> u8 { 0 } }
        impl GoneTrait for Kept {}
        impl From<Gone> for Kept { fn from(_: Gone) -> Self { Self(0) } }
        // These two need each other, and nothing else needs either.
        impl Ord for Kept {
            fn cmp(&self, gone: &Self) -> core::cmp::Ordering { self.0.cmp(&gone.0) }
        }
        impl PartialOrd for Kept {
            fn partial_cmp(&self, gone: &Self) -> Option<core::cmp::Ordering> { Some(self.cmp(gone)) }
        }
        use core::fmt::{self, Display, Write as GoneWrite};
        impl Display for Kept {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { write!(f, "{}", Shown) }
        }
        impl fmt::Debug for Kept {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { GoneWrite::write_char(f, 'x') }
        }
        struct Shown;
        impl Display for Shown {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { f.write_str("a // b") }
        }
        pub struct Guard(pub fn());
        impl Drop for Guard { fn drop(&mut self) { self.0() } }
        #[cfg(test)]
        mod gone_tests;
    "#;
    let main = r#"
        #![allow(dead_code, deprecated, unused_imports, unexpected_cfgs)]
        use knight_core::{Guard, Kept, named_only};
        fn never_called() { Kept(0).for_dead_code() }
        fn main() {
            #[cfg(ONLINE_JUDGE)]
            Kept(0).for_judge();
            let _guard = Guard(|| println!("dropped"));
            println!("{} {}", Kept(4).len(), Kept(1));
        }
    "#;
    assert!(pruned(core, main, "8 a // b\ndropped\n").contains("fn for_judge"));
}

#[test]
fn an_earlier_pack_leaves_no_trace_in_a_later_one() {
    let core = r#"
        pub struct Kept;
        impl core::fmt::Display for Kept {
            fn fmt(&self, f: &mut core::fmt::Formatter) -> core::fmt::Result { f.write_str("shown") }
        }
    "#;
    let quiet = "fn main() { let _ = knight_core::Kept; }";
    let showing = r#"fn main() { print!("{}", knight_core::Kept); }"#;
    for (main, output) in [(quiet, ""), (showing, "shown"), (showing, "shown"), (quiet, "")] {
        assert_eq!(pruned(core, main, output).contains("Display"), main == showing);
    }
}

#[test]
fn variants_that_nothing_constructs_go_with_their_arms() {
    let core = r"
        pub struct GonePayload;
        fn gone() -> u8 { 0 }
        #[non_exhaustive]
        pub enum Shape { GoneFirst, Dot, Gone(GonePayload), Line { length: u8 }, GoneLast }
        pub fn size(shape: Option<&Shape>) -> u8 {
            match shape {
                Some(Shape::GoneFirst | Shape::Dot | Shape::GoneLast) | None => 1,
                Some(Shape::Gone(_)) => size(Some(&Shape::GoneLast)) + gone(),
                Some(Shape::Line { length }) => *length,
            }
        }
        #[derive(Clone, Copy, Default)]
        pub enum Cast { GoneZero, One, GoneTwo, #[default] Three }
        pub enum Borrowing<'a> { Owned, Borrowed(&'a u8), Gone(&'a u16) }
        #[derive(Debug)]
        pub enum NeverMade { Placeholder, Gone }
        pub fn succeed() -> Result<u8, NeverMade> { Ok(5) }
        pub enum Typed { Plain, Telling }
        pub fn width(typed: Typed) -> usize {
            let value = match typed { Typed::Telling => Some(0_u16), Typed::Plain => None };
            value.map_or(2, |value| size_of_val(&value) + value.count_ones() as usize)
        }
    ";
    let main = r#"
        use knight_core::*;
        fn main() {
            let line = Shape::Line { length: 7 };
            let own = match line { Shape::Dot => 0, Shape::Line { .. } => 1, _ => 2 };
            let _ = Borrowing::Owned;
            println!("{} {} {own}", size(Some(&line)), size(None));
            println!("{} {}", Cast::One as u8, Cast::default() as u8);
            println!("{} {}", succeed().unwrap(), width(Typed::Plain));
        }
    "#;
    pruned(core, main, "7 1 1\n1 3\n5 2\n");
}

#[test]
fn a_file_gives_up_its_layout_and_then_its_names_only_to_fit() {
    let core = r#"
        pub fn tricky<'a>(a: &'a i32, b: &'a mut i32) -> (bool, i32, &'static str, u8) {
            let text: &'static str = if *a < -*b { "two  spaces" } else { r"raw" };
            let letter = match 'x' { 'a' ..= 'z' if true => b'x' as u8, _ => 0 };
            let Pair { first, second: other } = pair(letter);
            let pair = Pair { first, second: other };
            assert_eq!(other, pair.second);
            (*a < -1, *a & &*b / *a, text, pair.first)
        }
        struct Pair { first: u8, second: u8, }
        fn pair(first: u8) -> Pair { Pair { first, second: 0 } }
    "#;
    let with_comment = |length: usize| {
        let call = "knight_core::tricky(&-3, &mut -6)";
        let main =
            format!("//{}\nfn main() {{ println!(\"{{:?}}\", {call}); }}", ".".repeat(length));
        let source = pruned(core, &main, "(true, 0, \"two  spaces\", 120)\n");
        assert!(source.contains(&main));
        source
    };
    let room = 64_000 - with_comment(0).len();
    // Sixty-five bytes are set aside for an attribute that this file does not need.
    assert!(with_comment(room - 65).contains("let letter = match"));
    let squeezed = with_comment(room + 1);
    assert!(squeezed.len() <= 64_000 && squeezed.contains("let letter=match"), "{squeezed}");
    let shortened = with_comment(64_000);
    assert!(shortened.contains("->(bool,i32,&'static str,u8){let "), "{shortened}");
    assert!(!shortened.contains("letter"));
}

#[test]
fn a_long_file_loses_the_names_that_cannot_show() {
    let core = r#"
        mod gone_outer {
            pub(crate) mod gone_inner {
                use core::cmp::Ordering;
                #[derive(Debug)]
                pub(crate) struct GoneQuiet { pub(crate) gone_field: u8, pub(crate) start: u8 }
                impl GoneQuiet {
                    pub(crate) fn reverse(&self) -> Ordering { self.gone_field.cmp(&9).reverse() }
                }
                pub(crate) fn gone_twin() -> u8 { (1..2).start }
            }
            pub(crate) fn gone_twin() -> u8 { 2 }
        }
        mod gone_user {
            use crate::gone_outer::gone_inner::{self, GoneQuiet};
            use crate::gone_outer::gone_twin;
            use core::fmt::Error;
            const WIDTH: usize = 3;
            #[derive(Debug)]
            pub struct Shown { within: Within, error: Error }
            #[derive(Debug)]
            enum Within { Variant { field: u8 } }
            trait GoneSum { fn wrapping_add(self, other: u8) -> u8; }
            impl GoneSum for u8 {
                fn wrapping_add(self, other: u8) -> u8 { u8::wrapping_add(self, other) }
            }
            impl Shown {
                pub fn make() -> Option<Shown> {
                    let quiet = GoneQuiet { gone_field: gone_twin(), start: gone_inner::gone_twin() };
                    let field = GoneSum::wrapping_add(quiet.start, quiet.reverse() as u8);
                    Some(Shown { within: Within::Variant { field }, error: Error }.own())
                }
                pub(crate) fn own(self) -> Shown { self }
                pub fn text(&self) -> alloc::string::String {
                    alloc::format!("{:WIDTH$}, and \
                                    on", 1)
                }
            }
        }
        pub use gone_user::Shown;
    "#;
    let main = format!("// {}\n", "long ".repeat(13_000))
        + r#"
        use knight_core::*;
        trait Own: Sized { fn own(self) -> u8 { 7 } }
        impl Own for Shown {}
        fn main() {
            let shown = Shown::make().unwrap();
            print!("{shown:?} {} ", shown.text());
            println!("{}", shown.own());
        }"#;
    let expected = "Shown { within: Variant { field: 2 }, error: Error }   1, and on 7\n";
    assert!(pruned(core, &main, expected).contains("use super::*;"));
}
