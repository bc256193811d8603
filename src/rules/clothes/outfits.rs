//! A new character's change of mind about what they came in.

use crate::context::Context;
use crate::english::and_list;
use crate::resolve::Outcome;
use crate::world::definition::Notice;
use crate::world::event::{Event, Part};
use crate::world::{Actor, World};

/// `prototypes` are the new garments. The old ones cease to be.
pub fn change_first_clothes(context: &mut Context, actor: Actor, prototypes: &[String]) -> Outcome {
    let me = actor.id();
    let world = &mut context.world;
    let old = world.first_clothes_kept(me);
    if world
        .load(me)
        .iter()
        .any(|thing| *thing != me && !old.contains(thing))
    {
        return Err("Put down all that you have picked up first, so that nothing goes with your old clothes.".into());
    }
    for garment in old {
        if world.exists(garment) {
            world.destroy(garment);
        }
    }
    world.give_first_clothes(me, prototypes, world.profile(me).first_clothes.until);
    let text = new_clothes(world, actor);
    context.tell(me, text);
    let seen = Part::seen(Notice::Normal, "{actor} [be] dressed differently now.");
    context.emit(&Event::by(me, seen).except(me));
    Ok(())
}

fn new_clothes(world: &World, actor: Actor) -> String {
    let garments = world.first_clothes_kept(actor.id());
    let names: Vec<&str> = garments
        .iter()
        .map(|&id| world[id].def.name.indefinite())
        .collect();
    if names.is_empty() {
        return "You now have nothing on.".into();
    }
    format!("You are now in {}.", and_list(&names))
}
