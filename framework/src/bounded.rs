//! Reading collections from a file that cannot be trusted, for `#[serde(deserialize_with)]`.
//!
//! A small compressed file can hold a list of any length. These stop at the first entry past the limit, so loading
//! takes no more memory than a real game needs.
//!
//! ```
//! use delve_framework::{bounded::Limit, grid::Pos};
//!
//! #[derive(serde::Deserialize)]
//! struct Pack {
//!     #[serde(deserialize_with = "wolves")]
//!     wolves: Vec<Pos>,
//! }
//!
//! fn wolves<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Vec<Pos>, D::Error> {
//!     Limit::new(2, "wolves").list(from)
//! }
//!
//! assert!(serde_json::from_str::<Pack>(r#"{"wolves": [[1, 1], [2, 2]]}"#).is_ok());
//! assert!(serde_json::from_str::<Pack>(r#"{"wolves": [[1, 1], [2, 2], [3, 3]]}"#).is_err());
//! ```

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// How many entries a collection may have.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    most: usize,
    what: &'static str,
}

impl Limit {
    /// `what` names the entries in an error, as in "monsters on a floor".
    #[must_use]
    pub const fn new(most: usize, what: &'static str) -> Self {
        Self { most, what }
    }

    /// Reads a list.
    ///
    /// # Errors
    /// If it is malformed, or has too many entries.
    pub fn list<'de, T: Deserialize<'de>, D: Deserializer<'de>>(self, from: D) -> Result<Vec<T>, D::Error> {
        let mut list = Vec::new();
        self.for_each(from, |entry| {
            list.push(entry);
            Ok(())
        })?;
        Ok(list)
    }

    /// Reads a map.
    ///
    /// # Errors
    /// If it is malformed, has too many entries, or has a key twice.
    pub fn map<'de, K, V, D>(self, from: D) -> Result<BTreeMap<K, V>, D::Error>
    where
        K: Deserialize<'de> + Ord,
        V: Deserialize<'de>,
        D: Deserializer<'de>,
    {
        from.deserialize_map(MapVisitor { limit: self, map: BTreeMap::new() })
    }

    /// Reads a list, handing each entry to `take`, which may refuse it with a reason.
    pub(crate) fn for_each<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
        self,
        from: D,
        take: impl FnMut(T) -> Result<(), String>,
    ) -> Result<(), D::Error> {
        from.deserialize_seq(ListVisitor { limit: self, take, entry: PhantomData })
    }

    /// Adds an entry to a map. A repeated key is refused, since a tiny compressed file could repeat one without end.
    pub(crate) fn insert<K: Ord, V>(self, map: &mut BTreeMap<K, V>, key: K, value: V) -> Result<(), String> {
        match map.insert(key, value) {
            None => self.allow(map.len()),
            Some(_) => Err(format!("one of the {} is there twice", self.what)),
        }
    }

    fn allow(self, count: usize) -> Result<(), String> {
        if count <= self.most { Ok(()) } else { Err(format!("there are more than {} {}", self.most, self.what)) }
    }
}

struct ListVisitor<T, F> {
    limit: Limit,
    take: F,
    entry: PhantomData<T>,
}

impl<'de, T: Deserialize<'de>, F: FnMut(T) -> Result<(), String>> Visitor<'de> for ListVisitor<T, F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a list of {}", self.limit.what)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut stored: A) -> Result<(), A::Error> {
        let mut count = 0;
        while let Some(entry) = stored.next_element()? {
            count += 1;
            self.limit.allow(count).map_err(A::Error::custom)?;
            (self.take)(entry).map_err(A::Error::custom)?;
        }
        Ok(())
    }
}

struct MapVisitor<K, V> {
    limit: Limit,
    map: BTreeMap<K, V>,
}

impl<'de, K: Deserialize<'de> + Ord, V: Deserialize<'de>> Visitor<'de> for MapVisitor<K, V> {
    type Value = BTreeMap<K, V>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a map of {}", self.limit.what)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut stored: A) -> Result<Self::Value, A::Error> {
        while let Some((key, value)) = stored.next_entry()? {
            self.limit.insert(&mut self.map, key, value).map_err(A::Error::custom)?;
        }
        Ok(self.map)
    }
}
