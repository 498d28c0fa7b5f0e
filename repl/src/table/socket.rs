//! One page's connection: scenes go out as they change, and questions are answered one at a time.

use super::allowance::Allowance;
use super::roles::Role;
use super::{Ask, Event, Happening, Post};
use axum::extract::ws::{Message, WebSocket};
use serde_json::{Value as Json, json};
use std::sync::Arc;
use tokio::sync::{oneshot, watch};

/// How many messages a page may send each second, and how many at once.
const RATE: f64 = 200.0;
const BURST: f64 = 400.0;

/// The host may send a save; anyone else only a command.
pub(super) fn largest_message(role: Role) -> usize {
    if role == Role::Host { 32 << 20 } else { 16 << 10 }
}

async fn answer(text: &[u8], role: Role, allowance: &mut Allowance, post: &Post) -> Json {
    let message: Json = serde_json::from_slice(text).unwrap_or_default();
    let id = message["id"].as_u64();
    let result = match serde_json::from_value::<Ask>(message) {
        _ if allowance.is_spent() => Err("that is too many messages at once; wait a moment".to_owned()),
        Err(error) => Err(format!("this message is not understood: {error}")),
        Ok(ask) => {
            let (answer, answered) = oneshot::channel();
            post(Event(Happening::Asked { role, ask, answer }));
            answered.await.unwrap_or_else(|_| Err("the table has closed".to_owned()))
        }
    };
    allowance.spend(1.0);
    match result {
        Ok(value) => json!({ "id": id, "ok": true, "value": value }),
        Err(error) => json!({ "id": id, "ok": false, "error": error }),
    }
}

pub(super) async fn converse(
    mut socket: WebSocket,
    role: Role,
    mut scenes: watch::Receiver<Arc<str>>,
    post: &Post,
) {
    let mut allowance = Allowance::new(RATE, BURST);
    post(Event(Happening::Joined));
    loop {
        let reply = tokio::select! {
                    changed = scenes.changed() => match changed {
                        Ok(()) => {
                            scenes.mark_changed();
                            None
                        }
                        Err(_) => return,
                    },
                    message = socket.recv() => match message {
                        Some(Ok(Message::Ping(_) | Message::Pong(_))) => None,
                        Some(Ok(Message::Close(_))) | None => return,
                        Some(Ok(message)) => Some(answer(&message.into_data(), role, &mut allowance, post).await),
                        Some(Err(error)) => {
                            let refusal = json!({ "id": null, "ok": false, "error": error.to_string() });
                            _ = socket.send(Message::text(refusal.to_string())).await;
        return;
                        }
                    },
                };
        let scene =
            scenes.has_changed().is_ok_and(|is_new| is_new).then(|| scenes.borrow_and_update().to_string());
        for text in scene.into_iter().chain(reply.map(|reply| reply.to_string())) {
            if socket.send(Message::text(text)).await.is_err() {
                return;
            }
        }
    }
}
