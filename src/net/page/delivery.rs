//! Carries the game's output to a page, by whichever of its connections is the latest.

use std::rc::Rc;

use bytes::BytesMut;
use serde_json::json;

use super::calls::{ENDED, TAKEN};
use super::stay::{PageStay, StayHolder};
use super::text;
use crate::game::{Message, Receipt};
use crate::net::ServerState;
use crate::net::connection::Connection;
use crate::net::telnet::gmcp;

pub fn holder_of(server: &ServerState, stay: &PageStay) -> Option<Rc<Connection>> {
    server.connections.borrow().get(&stay.session()?).cloned()
}

/// `addressee` is the connection that the game knows of, which another may have just replaced.
pub fn deliver<'a>(
    server: &ServerState,
    addressee: &Connection,
    stay: &PageStay,
    messages: impl Iterator<Item = &'a Message>,
) {
    let is_holder = stay.session() == Some(addressee.session);
    let mut parcel = BytesMut::new();
    let mut closes = false;
    for message in messages {
        match message {
            Message::Text(styled) => {
                let number = Some(stay.keep(styled));
                text::encode(styled, number, addressee.display.get(), &mut parcel);
            }
            Message::Data { package, json } if is_holder && addressee.wants(package) => {
                gmcp::encode(package, json, &mut parcel);
            }
            Message::Data { .. } => {}
            Message::Display(chosen) => addressee.display.set(*chosen),
            Message::Close => {
                closes = true;
                break;
            }
        }
    }
    if let Some(holder) = holder_of(server, stay) {
        holder.send_counted(&parcel, &server.metrics);
    }
    if closes {
        if is_holder {
            stay.holder.set(StayHolder::Ended);
            addressee.send_data(ENDED, "{}");
        }
        addressee.close();
    }
}

/// Tells a page that a line has been run and saved.
pub fn send_receipt(server: &ServerState, receipt: &Receipt) {
    if let Some(stay) = server.page_stays.borrow().get(receipt.mark.ticket)
        && let Some(holder) = holder_of(server, &stay)
    {
        let character = receipt.character.as_ref().map(|one| stay.describe(one));
        let body = json!({
            "line": receipt.mark.line,
            "private": receipt.mark.is_private,
            "character": character,
        });
        holder.send_data(TAKEN, &body.to_string());
    }
}
