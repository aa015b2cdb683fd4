//! Small programs built on the Delve framework.

#[cfg(doctest)]
#[doc = include_str!("../../docs/your-own-game.md")]
struct YourOwnGame;

#[cfg(doctest)]
#[doc = include_str!("../../docs/add-to-your-game.md")]
struct AddToYourGame;

#[cfg(doctest)]
#[doc = include_str!("../../docs/maps.md")]
struct MapsPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/paths.md")]
struct PathsPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/comparing.md")]
struct ComparingPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/generators.md")]
struct GeneratorsPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/carving.md")]
struct Carving;
