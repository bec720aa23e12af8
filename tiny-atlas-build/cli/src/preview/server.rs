//! Serves one page, on loopback. The page asks for itself again to learn of a change, and for its sheet's
//! costs, which take long to work out, when those are looked at.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use serde_json::Value;
use tiny_atlas_build::{Error, Sheet};

/// Tried first, so that an open tab outlives a restart.
const USUAL_PORT: u16 = 7477;
/// Cookies that other programs on this host have set come along too.
const LONGEST_REQUEST: usize = 64 << 10;
const RETRY_FOR: Duration = Duration::from_secs(30);
/// Where a page holds its own tag. It comes before any of the users' text.
const TAG_PLACE: &str = "data-tag";

pub(super) struct Server {
    address: SocketAddr,
    /// Connections wait in it until there is a page.
    listener: Option<TcpListener>,
    page: Arc<Mutex<Arc<Page>>>,
}

#[derive(Default)]
struct Page {
    html: String,
    /// Differs whenever the text does.
    tag: String,
    sheet: Option<Arc<Sheet>>,
    costs: OnceLock<String>,
}

impl Server {
    pub(super) fn bind(port: Option<u16>) -> Result<Self, Error> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind);
        let (address, listener) =
            listener.and_then(|it| Ok((it.local_addr()?, it))).map_err(|error| {
                let cause =
                    format!("cannot listen on port {}: {error}", port.unwrap_or(USUAL_PORT));
                Error::new(cause, "give another `--port`, or 0 for any").caused_by(error)
            })?;
        Ok(Self { address, listener: Some(listener), page: Arc::default() })
    }

    pub(super) fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Serves `html` from now on, and returns whether it has changed.
    pub(super) fn publish(&mut self, html: String, sheet: Option<Arc<Sheet>>) -> bool {
        let mut hasher = DefaultHasher::new();
        html.hash(&mut hasher);
        let tag = format!("\"{:x}\"", hasher.finish());
        let html = html.replacen(TAG_PLACE, &format!("{TAG_PLACE}='{tag}'"), 1);
        let mut page = self.page.lock().unwrap_or_else(PoisonError::into_inner);
        let is_new = page.tag != tag;
        *page = Arc::new(Page { html, tag, sheet, costs: OnceLock::new() });
        if let Some(listener) = self.listener.take() {
            let page = self.page.clone();
            thread::spawn(move || accept(&listener, &page));
        }
        is_new
    }
}

/// A thread for each, since browsers open connections that they leave idle.
fn accept(listener: &TcpListener, page: &Arc<Mutex<Arc<Page>>>) {
    for stream in listener.incoming().flatten() {
        let page = page.clone();
        // A client that fails, or gets no thread, asks again.
        let _ = thread::Builder::new().spawn(move || answer(stream, &page));
    }
}

fn answer(mut stream: TcpStream, page: &Mutex<Arc<Page>>) -> io::Result<()> {
    stream.set_read_timeout(Some(RETRY_FOR))?;
    stream.set_write_timeout(Some(RETRY_FOR))?;
    let mut bytes = vec![0; LONGEST_REQUEST];
    let mut len = 0;
    loop {
        let count = stream.read(&mut bytes[len..])?;
        len += count;
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut request = httparse::Request::new(&mut headers);
        let page = page.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let status = match request.parse(&bytes[..len]) {
            Ok(httparse::Status::Partial) if count > 0 => continue,
            Ok(httparse::Status::Complete(_)) => status(&request, &page),
            _ => "400 Bad Request",
        };
        let is_for_costs = request.path == Some("/?costs") && status.starts_with("200");
        let kind = if is_for_costs { "application/json" } else { "text/html" };
        let costs = || Value::from(page.sheet.as_deref().map(super::page::costs)).to_string();
        let (body, tag) = match &status[..3] {
            _ if is_for_costs => (&**page.costs.get_or_init(costs), String::new()),
            "200" | "304" => (&*page.html, format!("ETag: {}\r\n", page.tag)),
            _ => (status, String::new()),
        };
        let head = format!(
            "HTTP/1.1 {status}\r\n{tag}Content-Type: {kind}; charset=utf-8\r\nContent-Length: {}\r\n\
             Allow: GET, HEAD\r\nCache-Control: no-cache\r\nConnection: close\r\n\r\n",
            body.len()
        );
        stream.write_all(head.as_bytes())?;
        let has_body = request.method != Some("HEAD") && !status.starts_with("304");
        return if has_body { stream.write_all(body.as_bytes()) } else { Ok(()) };
    }
}

fn status(request: &httparse::Request<'_, '_>, page: &Page) -> &'static str {
    let header = |name| {
        let header = request.headers.iter().find(|it| it.name.eq_ignore_ascii_case(name));
        header.map(|it| String::from_utf8_lossy(it.value).to_lowercase())
    };
    // Blocks DNS rebinding, by which a site points its own name at this machine.
    let is_local = |host: String| matches!(host.split(':').next(), Some("127.0.0.1" | "localhost"));
    if !header("host").is_none_or(is_local) {
        "403 Forbidden"
    } else if request.path.and_then(|it| it.split('?').next()) != Some("/") {
        "404 Not Found"
    } else if !matches!(request.method, Some("GET" | "HEAD")) {
        "405 Method Not Allowed"
    } else if header("if-none-match").is_some_and(|it| it == page.tag) {
        "304 Not Modified"
    } else {
        "200 OK"
    }
}
