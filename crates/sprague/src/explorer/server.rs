//! The explorer's web server, which answers only its own page on this machine.
//!
//! | Request | Answer |
//! |---|---|
//! | `GET /?token=T` | the page |
//! | `GET /T/NAME` | one of the page's files |
//! | `POST /T/jobs` | starts a job, and waits a moment for it |
//! | `GET /T/jobs/N` | waits another moment |
//! | `DELETE /T/jobs/N` | cancels the job |
//!
//! A job answers with status 200 and its result, 202 and its progress, or 422 and its error.

use std::io::{self, Read};
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use oxhttp::model::header::{self, HeaderName, HeaderValue};
use oxhttp::model::{Body, Method, Request, Response, StatusCode};
use oxhttp::{ListeningServer, Server};
use serde_json::json;

use super::answer::{Answer, worded};
use super::jobs::{Jobs, State};
use super::permitted::Order;
use crate::request::Error;

const MOST_REQUEST_BYTES: u64 = 1 << 16;
const MOST_CONNECTIONS: usize = 64;
/// A connection that is silent for so long is closed.
const PATIENCE: Duration = Duration::from_mins(1);

/// Only the page's own files may load or run, and no other page may frame it.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
                      img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../page/src/", $name)))),*] };
}

const PAGE: &str = include_str!("../../page/src/index.html");
const FILES: &[(&str, &str)] = files![
    "address.js",
    "app.js",
    "command.js",
    "dom.js",
    "family.js",
    "game.js",
    "icon.svg",
    "map.js",
    "map-canvas.js",
    "map-tiles.js",
    "play.js",
    "putnam.js",
    "server.js",
    "style.css",
    "work.js",
];

/// Starts to listen on the loopback, at a free port unless one is given. Returns the page's address.
pub(crate) fn serve(port: Option<u16>) -> io::Result<(String, ListeningServer)> {
    // The server cannot say which port it got, so the system is asked for a free one first.
    let port = match port {
        Some(port) if port > 0 => port,
        _ => TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port(),
    };
    let mut secret = [0; 16];
    getrandom::fill(&mut secret).map_err(|cause| io::Error::other(cause.to_string()))?;
    let token = format!("{:032x}", u128::from_le_bytes(secret));
    let site = Site { host: format!("127.0.0.1:{port}"), token, jobs: Jobs::default() };
    let address = format!("http://{}/?token={}", site.host, site.token);
    let server = Server::new(move |request| site.respond(request))
        .bind((Ipv4Addr::LOCALHOST, port))
        .with_global_timeout(PATIENCE)
        .with_max_concurrent_connections(MOST_CONNECTIONS);
    let refused = |cause: io::Error| {
        io::Error::new(cause.kind(), format!("cannot listen on port {port}: {cause}"))
    };
    Ok((address, server.spawn().map_err(refused)?))
}

struct Site {
    /// The only `Host` that is served. A foreign name that resolves to this machine has another.
    host: String,
    token: String,
    jobs: Jobs,
}

impl Site {
    fn respond(&self, request: &mut Request<Body>) -> Response<Body> {
        let Some(path) = self.path_of(request) else {
            return plain(
                StatusCode::FORBIDDEN,
                "Open the address that `sprague explore` printed.",
            );
        };
        let job = path.strip_prefix("jobs/").and_then(|number| number.parse().ok());
        let file = FILES.iter().find(|(name, _)| *name == path);
        match (request.method().clone(), job, file) {
            (Method::GET, ..) if path.is_empty() => response(
                StatusCode::OK,
                "text/html; charset=utf-8",
                PAGE.replace("TOKEN", &self.token),
            ),
            (Method::GET, _, Some((name, content))) => {
                response(StatusCode::OK, media_type(name), *content)
            }
            (Method::POST, ..) if path == "jobs" => self.start(request.body_mut()),
            (Method::GET, Some(job), _) => self.wait(job),
            (Method::DELETE, Some(job), _) => {
                self.jobs.cancel(job);
                plain(StatusCode::OK, "")
            }
            _ => plain(StatusCode::NOT_FOUND, "There is no such page."),
        }
    }

    /// The path after the token, unless the token, the `Host` or the `Origin` is wrong.
    fn path_of(&self, request: &Request<Body>) -> Option<String> {
        let values = |name| request.headers().get_all(name).into_iter();
        let origin = format!("http://{}", self.host);
        let is_own = values(header::HOST).eq([&self.host])
            && values(header::ORIGIN).all(|given| *given == origin);
        let (token, path) = match request.uri().path().strip_prefix('/')? {
            "" => (request.uri().query()?.strip_prefix("token=")?, ""),
            path => path.split_once('/')?,
        };
        let has_token = constant_time_eq::constant_time_eq(token.as_bytes(), self.token.as_bytes());
        (is_own && has_token).then(|| path.into())
    }

    fn start(&self, body: &mut Body) -> Response<Body> {
        let mut json = Vec::new();
        let read = body.take(MOST_REQUEST_BYTES + 1).read_to_end(&mut json);
        if json.len() as u64 > MOST_REQUEST_BYTES {
            return refusal(StatusCode::PAYLOAD_TOO_LARGE, &Error::new("a request may have 64 KB"));
        }
        match read.map_err(Error::from).and_then(|_| Order::read(&json)) {
            Err(error) => refusal(StatusCode::UNPROCESSABLE_ENTITY, &error),
            Ok(order) => match self.jobs.start(move |host| order.fulfil(host)) {
                Ok(job) => self.wait(job),
                Err(error) => refusal(StatusCode::SERVICE_UNAVAILABLE, &error),
            },
        }
    }

    fn wait(&self, job: u64) -> Response<Body> {
        match self.jobs.wait(job) {
            None => refusal(StatusCode::NOT_FOUND, &Error::new("this work was stopped")),
            Some(State::Done(Ok(Answer { media_type, bytes }))) => {
                response(StatusCode::OK, media_type, bytes)
            }
            Some(State::Done(Err(error))) => refusal(StatusCode::UNPROCESSABLE_ENTITY, &error),
            Some(State::Working { done, total, unit }) => {
                let total = total.map(|total| total as f64);
                let progress = json!({ "job": job, "done": done, "total": total, "unit": unit });
                response(StatusCode::ACCEPTED, "application/json", progress.to_string())
            }
        }
    }
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    }
}

fn refusal(status: StatusCode, error: &Error) -> Response<Body> {
    let body = json!({ "error": worded(&error.message()), "argument": error.argument() });
    response(status, "application/json", body.to_string())
}

fn plain(status: StatusCode, text: &'static str) -> Response<Body> {
    response(status, "text/plain; charset=utf-8", text)
}

fn response(status: StatusCode, media_type: &'static str, body: impl Into<Body>) -> Response<Body> {
    let headers: [(HeaderName, &'static str); 5] = [
        (header::CONTENT_TYPE, media_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    let mut response = Response::new(body.into());
    *response.status_mut() = status;
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
