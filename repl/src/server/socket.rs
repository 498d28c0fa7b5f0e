//! One page's connection: scenes go out as they change, and questions are answered one at a time.

use super::event::{Post, TableEvent};
use crate::native::NativeHost;
use axum::extract::ws::{Message, WebSocket};
use sandtable_workbench::commands::Role;
use sandtable_workbench::host::Host;
use sandtable_workbench::table::{Allowance, Answer, Ask};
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

fn envelope(id: Option<u64>, result: Result<Answer, String>) -> String {
    match result {
        Ok(value) => json!({ "id": id, "ok": true, "value": value }).to_string(),
        Err(error) => json!({ "id": id, "ok": false, "error": error }).to_string(),
    }
}

async fn answer(text: &[u8], role: Role, allowance: &mut Allowance, post: &Post) -> String {
    let message: Json = serde_json::from_slice(text).unwrap_or_default();
    let id = message["id"].as_u64();
    let result = match serde_json::from_value::<Ask>(message) {
        _ if allowance.is_spent(NativeHost.now()) => {
            Err("that is too many messages at once; wait a moment".to_owned())
        }
        Err(error) => Err(format!("this message is not understood: {error}")),
        Ok(ask) => {
            let (answer, answered) = oneshot::channel();
            post(TableEvent::Asked { role, ask, answer });
            answered.await.unwrap_or_else(|_| Err("the table has closed".to_owned()))
        }
    };
    allowance.spend(1.0);
    envelope(id, result)
}

pub(super) async fn converse(
    mut socket: WebSocket,
    role: Role,
    mut scenes: watch::Receiver<Arc<str>>,
    post: &Post,
) {
    let mut allowance = Allowance::new(RATE, BURST);
    post(TableEvent::Joined);
    loop {
        let mut outgoing = Vec::new();
        tokio::select! {
            changed = scenes.changed() => match changed {
                Ok(()) => scenes.mark_changed(),
                Err(_) => return,
            },
            message = socket.recv() => match message {
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                Some(Ok(Message::Close(_))) | None => return,
                Some(Ok(message)) => {
                    outgoing.push(answer(&message.into_data(), role, &mut allowance, post).await);
                }
                Some(Err(error)) => {
                    _ = socket.send(Message::text(envelope(None, Err(error.to_string())))).await;
                    return;
                }
            },
        }
        // The scene goes first, so that a page has it by the time that it hears its answer.
        if scenes.has_changed().unwrap_or(false) {
            outgoing.insert(0, scenes.borrow_and_update().to_string());
        }
        for text in outgoing {
            if socket.send(Message::text(text)).await.is_err() {
                return;
            }
        }
    }
}
