//! The game's enums as words for the command line and the settings file. The game itself knows nothing of clap.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use strum::{EnumMessage, VariantArray};

/// An enum whose variants have names, and doc comments that serve as help.
pub trait NamedVariants: Copy + Send + Sync + 'static + VariantArray + EnumMessage + Into<&'static str> {
    fn named(name: &str) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|&variant| variant.into() == name)
    }

    fn parser() -> impl TypedValueParser<Value = Self> {
        let with_help =
            |&variant: &Self| PossibleValue::new(variant.into()).help(variant.get_documentation().unwrap_or_default());
        let names = PossibleValuesParser::new(Self::VARIANTS.iter().map(with_help));
        names.map(|name| Self::named(&name).expect("the parser lets only these names through"))
    }
}

impl<T: Copy + Send + Sync + 'static + VariantArray + EnumMessage + Into<&'static str>> NamedVariants for T {}
