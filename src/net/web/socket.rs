//! A WebSocket as a stream of bytes.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use bytes::Bytes;
use futures_util::{SinkExt, StreamExt};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use crate::net::ByteStream;
use crate::net::http::Upgraded;

/// The most in one message, either way.
const MESSAGE_BYTES: usize = 64 << 10;
const READ_BUFFER_BYTES: usize = 512;

/// A WebSocket whose messages are joined end to end.
pub struct WebSocketBytes {
    messages: WebSocketStream<Box<dyn ByteStream>>,
    unread: Bytes,
}

impl WebSocketBytes {
    pub async fn over(Upgraded { stream, unread }: Upgraded<Box<dyn ByteStream>>) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .write_buffer_size(0)
            .max_write_buffer_size(4 * MESSAGE_BYTES)
            .max_frame_size(Some(MESSAGE_BYTES))
            .max_message_size(Some(MESSAGE_BYTES));
        Self {
            messages: WebSocketStream::from_partially_read(
                stream,
                unread,
                Role::Server,
                Some(config),
            )
            .await,
            unread: Bytes::new(),
        }
    }
}

impl AsyncRead for WebSocketBytes {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        if self.unread.is_empty() {
            match ready!(self.messages.poll_next_unpin(cx))
                .transpose()
                .map_err(io::Error::other)?
            {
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
        self.messages.poll_flush_unpin(cx).map_err(io::Error::other)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        self.messages.poll_close_unpin(cx).map_err(io::Error::other)
    }
}
