//! A geometry's attributes by name. Copies share all but what differs, so changing one of thousands costs little.

use std::fmt;

use rpds::RedBlackTreeMapSync;

use super::{Attribute, Domain};

#[derive(Clone, Default, PartialEq)]
pub(super) struct Attributes {
    by_name: RedBlackTreeMapSync<String, Attribute>,
    /// Of all their values.
    bytes: usize,
}

impl Attributes {
    pub fn get(&self, name: &str) -> Option<&Attribute> {
        self.by_name.get(name)
    }

    /// In order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Attribute)> {
        self.by_name.iter().map(|(name, attribute)| (name.as_str(), attribute))
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn insert(&mut self, name: &str, attribute: Attribute) {
        self.bytes = self.bytes - self.bytes_of(name) + attribute.values.bytes();
        self.by_name.insert_mut(name.to_owned(), attribute);
    }

    pub fn remove(&mut self, name: &str) {
        self.bytes -= self.bytes_of(name);
        self.by_name.remove_mut(name);
    }

    pub fn remove_domain(&mut self, domain: Domain) {
        for (name, _) in self.clone().iter().filter(|(_, attribute)| attribute.domain == domain) {
            self.remove(name);
        }
    }

    fn bytes_of(&self, name: &str) -> usize {
        self.get(name).map_or(0, |attribute| attribute.values.bytes())
    }
}

impl fmt::Debug for Attributes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
