//! What is saved of a thing's definition.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::defaults::is_default;
use crate::english::Noun;
use crate::world::definition::{Container, Def, Disguise, Extra, Kind, Nature, Placement};

/// Enough of a thing's definition for a player to keep it, should it leave the world files.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(in crate::world) struct SavedLikeness<'a> {
    name: Cow<'a, str>,
    description: Cow<'a, str>,
    /// Bulk, mass, length and lumens.
    measures: [f32; 4],
    #[serde(default, skip_serializing_if = "is_default")]
    surface: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    container: Option<Container>,
    #[serde(default, skip_serializing_if = "is_default")]
    wear: Cow<'a, [Placement]>,
    #[serde(default, skip_serializing_if = "is_default")]
    guise: Option<Cow<'a, str>>,
    #[serde(default, skip_serializing_if = "is_default")]
    disguise: Option<Cow<'a, Disguise>>,
}

impl<'a> SavedLikeness<'a> {
    pub(in crate::world::saved) fn of(def: &'a Def) -> Self {
        Self {
            name: def.name.text().into(),
            description: Cow::Borrowed(&def.description),
            measures: [def.bulk, def.mass, def.length, def.lumens],
            surface: def.surface,
            container: def.container,
            wear: Cow::Borrowed(&def.wear),
            guise: def.extra.guise.as_deref().map(Cow::Borrowed),
            disguise: def.extra.disguise.as_ref().map(Cow::Borrowed),
        }
    }

    pub(in crate::world::saved) fn into_def(self) -> Arc<Def> {
        let Self {
            name,
            description,
            measures: [bulk, mass, length, lumens],
            surface,
            container,
            wear,
            guise,
            disguise,
        } = self;
        let nature = Nature {
            bulk,
            mass,
            length,
            lumens,
            surface,
            container,
            wear: wear.into(),
            extra: Arc::new(Extra {
                guise: guise.map(Cow::into_owned),
                disguise: disguise.map(Cow::into_owned),
                ..Extra::default()
            }),
            ..Nature::usual(Kind::Thing)
        };
        Arc::new(Def {
            description: description.into(),
            ..Def::of_nature(Kind::Thing, Noun::new(&name), nature)
        })
    }
}
