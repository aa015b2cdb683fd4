//! How a thing is shown and named.

/// A thing's name, character, colour and description.
#[derive(Debug)]
pub struct Appearance {
    pub name: &'static str,
    pub symbol: char,
    /// Red, green and blue in full light.
    pub color: [u8; 3],
    /// One sentence that tells the player what it does.
    pub about: &'static str,
}

/// `color` is written `0xRRGGBB`.
pub(super) const fn appearance(name: &'static str, symbol: char, color: u32, about: &'static str) -> Appearance {
    let [_, red, green, blue] = color.to_be_bytes();
    Appearance { name, symbol, color: [red, green, blue], about }
}

impl Appearance {
    /// `a rat`, `an orc`, `the Warden`: a name with a capital belongs to only one.
    #[must_use]
    pub fn with_article(&self) -> String {
        let article = match self.name.as_bytes()[0] {
            b'A'..=b'Z' => "the",
            b'a' | b'e' | b'i' | b'o' | b'u' => "an",
            _ => "a",
        };
        format!("{article} {}", self.name)
    }
}
