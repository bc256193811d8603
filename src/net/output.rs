//! Carries the game's output to its readers: each message is rendered once for each kind of
//! client, and each connection gets one write.

use std::ops::Range;

use bytes::BytesMut;

use super::ServerState;
use super::page::delivery;
use super::render::RenderProfile;
use super::telnet::gmcp;
use crate::game::{Message, Output};

/// Buffers that one great output made larger than this are let go.
const KEPT_BYTES: usize = 1 << 20;

/// The buffers that one output is rendered in, kept for the next.
#[derive(Default)]
pub struct OutputWriter {
    /// For each message, the profile that it was last rendered for and where that is in `rendered`.
    renderings: Vec<Option<(RenderProfile, Range<usize>)>>,
    rendered: BytesMut,
    parcel: BytesMut,
    /// What is next for the parcel. In a crowd most messages lie side by side in `rendered`, and are copied as one.
    run: Range<usize>,
}

impl OutputWriter {
    pub fn deliver(&mut self, output: &Output, server: &ServerState) {
        let connections = server.connections.borrow();
        let mut readers: Vec<_> = (output.deliveries.iter())
            .filter_map(|(session, indexes)| {
                let connection = connections.get(session)?;
                let can_wait = !connection.awaits_answer.take();
                Some((can_wait, connection.profile(), connection, indexes))
            })
            .collect();
        // Only someone who has just typed can feel a delay, so they go first.
        // With like clients together, one rendering of each message at a time is enough.
        readers.sort_by_key(|(can_wait, profile, ..)| (*can_wait, *profile));
        self.renderings.clear();
        self.renderings.resize(output.messages.len(), None);
        self.rendered.clear();

        for (_, mut profile, connection, indexes) in readers {
            if let Some(stay) = connection.stay() {
                let messages = indexes
                    .iter()
                    .map(|&index| &output.messages[index as usize]);
                delivery::deliver(server, connection, &stay, messages);
                continue;
            }
            self.parcel.clear();
            let is_text =
                |&index: &u32| matches!(output.messages[index as usize], Message::Text(_));
            let has_text = indexes.iter().any(is_text);
            if has_text {
                connection.leave_prompt(&mut self.parcel);
            }
            let mut closes = false;
            for index in indexes.iter().map(|&index| index as usize) {
                match &output.messages[index] {
                    Message::Text(text) => {
                        self.add(index, profile, |out| profile.render(text, out))
                    }
                    Message::Data { package, json } if connection.wants(package) => {
                        self.add(index, profile, |out| gmcp::encode(package, json, out));
                    }
                    Message::Data { .. } => {}
                    Message::Display(chosen) => {
                        connection.display.set(*chosen);
                        profile = connection.profile();
                    }
                    Message::Close => {
                        closes = true;
                        break;
                    }
                }
            }
            self.pack(0..0);
            if has_text && !closes {
                connection.put_chosen_prompt(&mut self.parcel);
            }
            connection.send_counted(&self.parcel, &server.metrics);
            if closes {
                connection.close();
            }
        }
        if self.rendered.capacity().max(self.parcel.capacity()) > KEPT_BYTES {
            *self = Self::default();
        }
    }

    fn add(&mut self, index: usize, profile: RenderProfile, render: impl FnOnce(&mut BytesMut)) {
        let range = match &self.renderings[index] {
            Some((made_for, range)) if *made_for == profile => range.clone(),
            _ => {
                let start = self.rendered.len();
                render(&mut self.rendered);
                self.renderings[index] = Some((profile, start..self.rendered.len()));
                start..self.rendered.len()
            }
        };
        if range.start == self.run.end {
            self.run.end = range.end;
        } else {
            self.pack(range);
        }
    }

    fn pack(&mut self, next: Range<usize>) {
        self.parcel
            .extend_from_slice(&self.rendered[std::mem::replace(&mut self.run, next)]);
    }
}
