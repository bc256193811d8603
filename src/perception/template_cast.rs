//! The roles that a script adds to a template.

use crate::world::{Id, World};

/// Stands in a template for whoever has left the world.
const GONE: &str = "someone";

/// Each role by its name. One whose entity has left the world has no id.
#[derive(Debug, Default)]
pub struct TemplateCast(pub Vec<(String, Option<Id>)>);

/// The roles that have someone in them, and the words for those that have not.
type Filled<'c> = (Vec<(&'c str, Id)>, Vec<(&'c str, &'c str)>);

impl TemplateCast {
    pub fn split(&self, world: &World) -> Filled<'_> {
        let mut roles = Vec::new();
        let mut fills = Vec::new();
        for (role, id) in &self.0 {
            match id {
                Some(id) if world.exists(*id) => roles.push((role.as_str(), *id)),
                _ => fills.push((role.as_str(), GONE)),
            }
        }
        (roles, fills)
    }

    pub fn names(&self) -> Vec<&str> {
        self.0.iter().map(|(role, _)| role.as_str()).collect()
    }
}
