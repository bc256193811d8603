//! What each request to the browser client's port is answered with.

use tokio::io::AsyncWriteExt;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;

use super::socket;
use crate::config::Config;
use crate::net::{ByteStream, HttpRequest, HttpResponse};

const SCRIPT: &str = "text/javascript; charset=utf-8";
const FILES: [(&str, &str, &str); 6] = [
    (
        "/",
        "text/html; charset=utf-8",
        include_str!("page/index.html"),
    ),
    (
        "/style.css",
        "text/css; charset=utf-8",
        include_str!("page/style.css"),
    ),
    ("/client.js", SCRIPT, include_str!("page/client.js")),
    ("/telnet.js", SCRIPT, include_str!("page/telnet.js")),
    ("/transcript.js", SCRIPT, include_str!("page/transcript.js")),
    ("/scene.js", SCRIPT, include_str!("page/scene.js")),
];
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

/// Returns the socket, if that is what was asked for.
pub async fn answer(
    mut stream: Box<dyn ByteStream>,
    config: &Config,
) -> anyhow::Result<Option<Box<dyn ByteStream>>> {
    let request = HttpRequest::read(&mut stream).await?;
    let file = FILES.into_iter().find(|(path, ..)| *path == request.path);
    let mut response = match (
        file,
        request.path.as_str(),
        request.header("sec-websocket-key"),
    ) {
        (Some((_, content_type, body)), ..) => HttpResponse::new(200, content_type, body),
        (_, "/socket", Some(_)) if !is_from_a_known_page(&request, config) => HttpResponse::text(
            403,
            "That page may not connect here. The operator can add it to web.origins.",
        ),
        (_, "/socket", Some(key))
            if request.method == "GET" && request.header("sec-websocket-version") == Some("13") =>
        {
            let headers = vec![
                ("Upgrade", "websocket".into()),
                ("Connection", "Upgrade".into()),
                (
                    "Sec-WebSocket-Accept",
                    derive_accept_key(key.as_bytes()).into(),
                ),
            ];
            stream
                .write_all(
                    &HttpResponse {
                        status: 101,
                        headers,
                        body: "".into(),
                    }
                    .to_bytes(),
                )
                .await?;
            stream.flush().await?;
            return Ok(Some(Box::new(socket::WebSocketBytes::over(stream).await)));
        }
        (_, "/socket", _) => HttpResponse::text(400, "This address is for a WebSocket."),
        _ => HttpResponse::text(404, "There is no such page."),
    };
    response
        .headers
        .push(("Content-Security-Policy", POLICY.into()));
    response.send(&request, &mut stream).await?;
    Ok(None)
}

/// A browser always names the page. A program that names none has no visitor's address to borrow.
fn is_from_a_known_page(request: &HttpRequest, config: &Config) -> bool {
    let Some(origin) = request.header("origin") else {
        return true;
    };
    let is_ours = (origin.split_once("://").zip(request.header("host")))
        .is_some_and(|((_, authority), host)| authority.eq_ignore_ascii_case(host));
    let mut allowed = config.web.iter().flat_map(|web| &web.origins);
    is_ours || allowed.any(|known| known.trim_end_matches('/').eq_ignore_ascii_case(origin))
}
