//! A WebSocket as a stream of bytes.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use bytes::Bytes;
use futures_util::{SinkExt, StreamExt};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use crate::net::ByteStream;
use crate::net::http::Upgraded;

/// The most in one message, either way.
const MESSAGE_BYTES: usize = 64 << 10;
const READ_BUFFER_BYTES: usize = 512;
/// Proxies close a socket that is silent for a minute, and some for half of one.
const BETWEEN_PINGS: Duration = Duration::from_secs(25);
/// Behind a proxy, TCP cannot tell that the browser has gone.
const MOST_UNANSWERED_PINGS: u8 = 4;

/// A WebSocket whose messages are joined end to end.
pub struct WebSocketBytes {
    messages: WebSocketStream<Box<dyn ByteStream>>,
    unread: Bytes,
    pings: Interval,
    unanswered_pings: u8,
}

impl WebSocketBytes {
    pub async fn over(Upgraded { stream, unread }: Upgraded<Box<dyn ByteStream>>) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .write_buffer_size(0)
            .max_write_buffer_size(4 * MESSAGE_BYTES)
            .max_frame_size(Some(MESSAGE_BYTES))
            .max_message_size(Some(MESSAGE_BYTES));
        let mut pings = interval_at(Instant::now() + BETWEEN_PINGS, BETWEEN_PINGS);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Self {
            messages: WebSocketStream::from_partially_read(
                stream,
                unread,
                Role::Server,
                Some(config),
            )
            .await,
            unread: Bytes::new(),
            pings,
            unanswered_pings: 0,
        }
    }

    /// Queues a ping if one is due, and has the task woken for the next.
    fn ping(&mut self, cx: &mut Context) -> io::Result<()> {
        while self.pings.poll_tick(cx).is_ready() {
            if self.messages.poll_ready_unpin(cx).is_ready() {
                self.unanswered_pings = self.unanswered_pings.saturating_add(1);
                let ping = Message::Ping(Bytes::new());
                self.messages
                    .start_send_unpin(ping)
                    .map_err(io::Error::other)?;
            }
        }
        Ok(())
    }
}

impl AsyncRead for WebSocketBytes {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        if self.unread.is_empty() {
            let Poll::Ready(message) = self.messages.poll_next_unpin(cx) else {
                if self.unanswered_pings > MOST_UNANSWERED_PINGS {
                    return Poll::Ready(Err(io::ErrorKind::TimedOut.into()));
                }
                return Poll::Pending;
            };
            self.unanswered_pings = 0;
            match message.transpose().map_err(io::Error::other)? {
                None | Some(Message::Close(_)) => return Poll::Ready(Ok(())),
                Some(data @ (Message::Binary(_) | Message::Text(_))) if !data.is_empty() => {
                    self.unread = data.into_data()
                }
                // Pings and empty messages wait their turn, like any other bytes that make no line.
                Some(_) => {
                    cx.waker().wake_by_ref();
                    return Poll::Pending;
                }
            }
        }
        let count = self.unread.len().min(buffer.remaining());
        buffer.put_slice(&self.unread.split_to(count));
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for WebSocketBytes {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        ready!(self.messages.poll_ready_unpin(cx)).map_err(io::Error::other)?;
        let part = &bytes[..bytes.len().min(MESSAGE_BYTES)];
        self.messages
            .start_send_unpin(Message::binary(part.to_vec()))
            .map_err(io::Error::other)?;
        Poll::Ready(Ok(part.len()))
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        // A connection flushes whenever it is woken, even while its reading is held up.
        self.ping(cx)?;
        self.messages.poll_flush_unpin(cx).map_err(io::Error::other)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        self.messages.poll_close_unpin(cx).map_err(io::Error::other)
    }
}

#[cfg(test)]
mod tests {
    use std::future::poll_fn;

    use tokio::io::duplex;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_silent_socket_is_pinged_for_as_long_as_it_answers() {
        let (near, far) = duplex(1000);
        let mut server = WebSocketBytes::over(Upgraded {
            stream: Box::new(near),
            unread: Vec::new(),
        })
        .await;
        let mut browser = WebSocketStream::from_raw_socket(far, Role::Client, None).await;
        let start = Instant::now();
        let serving = poll_fn(|cx| {
            let _ = Pin::new(&mut server).poll_flush(cx);
            Pin::new(&mut server).poll_read(cx, &mut ReadBuf::new(&mut [0]))
        });
        let answering = async {
            for count in 1..=10 {
                assert!(browser.next().await.unwrap().unwrap().is_ping());
                browser.flush().await.unwrap();
                assert_eq!(start.elapsed().as_secs(), 25 * count);
            }
        };
        let (ended, ()) = tokio::join!(serving, answering);
        assert_eq!(ended.unwrap_err().kind(), io::ErrorKind::TimedOut);
        assert_eq!(start.elapsed().as_secs(), 25 * 15);
    }
}
