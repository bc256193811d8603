//! As much HTTP as a fixed page and a health check need: one request, without a body, for each connection.

use std::borrow::Cow;

use anyhow::ensure;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio_tungstenite::tungstenite::http::StatusCode;

use super::ByteStream;

const MOST_HEAD_BYTES: usize = 16 << 10;
const MOST_HEADERS: usize = 64;

/// The head of a request.
pub struct HttpRequest {
    /// Such as `GET`.
    pub method: String,
    /// Without its query.
    pub path: String,
    headers: Vec<(String, String)>,
}

impl HttpRequest {
    pub async fn read(stream: &mut impl ByteStream) -> anyhow::Result<Self> {
        let mut head = Vec::with_capacity(1024);
        loop {
            ensure!(head.len() < MOST_HEAD_BYTES, "the request is too long");
            ensure!(
                stream.read_buf(&mut head).await? > 0,
                "the request was cut short"
            );
            let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
            let mut request = httparse::Request::new(&mut headers);
            if request.parse(&head)?.is_complete() {
                let owned = |header: &httparse::Header| {
                    (
                        header.name.to_ascii_lowercase(),
                        String::from_utf8_lossy(header.value).into_owned(),
                    )
                };
                return Ok(Self {
                    method: request.method.unwrap_or_default().into(),
                    path: request
                        .path
                        .and_then(|path| path.split('?').next())
                        .unwrap_or_default()
                        .into(),
                    headers: request.headers.iter().map(owned).collect(),
                });
            }
        }
    }

    /// `name` is in lower case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers
            .iter()
            .find(|(known, _)| known == name)
            .map(|(_, value)| value.as_str())
    }
}

/// A whole answer, held in memory.
pub struct HttpResponse {
    /// Such as 200.
    pub status: u16,
    /// Names and values, in the order that they are sent.
    pub headers: Vec<(&'static str, Cow<'static, str>)>,
    /// It may be empty.
    pub body: Cow<'static, str>,
}

impl HttpResponse {
    pub fn new(
        status: u16,
        content_type: &'static str,
        body: impl Into<Cow<'static, str>>,
    ) -> Self {
        let body = body.into();
        let headers = vec![
            ("Content-Type", content_type.into()),
            ("Content-Length", body.len().to_string().into()),
            ("Cache-Control", "no-cache".into()),
            ("X-Content-Type-Options", "nosniff".into()),
            ("Connection", "close".into()),
        ];
        Self {
            status,
            headers,
            body,
        }
    }

    pub fn text(status: u16, line: &str) -> Self {
        Self::new(status, "text/plain; charset=utf-8", format!("{line}\n"))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let headers: String = self
            .headers
            .iter()
            .map(|(name, value)| format!("{name}: {value}\r\n"))
            .collect();
        format!("HTTP/1.1 {status}\r\n{headers}\r\n{}", self.body).into()
    }

    /// Answers the request, and ends the connection.
    pub async fn send(
        mut self,
        request: &HttpRequest,
        stream: &mut impl ByteStream,
    ) -> std::io::Result<()> {
        match request.method.as_str() {
            "GET" => {}
            "HEAD" => self.body = "".into(),
            _ => self = Self::text(405, "Only GET is served here."),
        }
        stream.write_all(&self.to_bytes()).await?;
        stream.shutdown().await
    }
}
