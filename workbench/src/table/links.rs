//! The links to a table. Each holds a secret that proves who is at the page.

use super::messages::Link;
use crate::commands::Role;
use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::reply::Reply;
use crate::show::table;
use sandtable_engine::pack::Rules;
use sandtable_engine::state::PlayerId;
use serde::{Deserialize, Serialize};
use serde_json::Map;
use std::net::SocketAddr;
use subtle::ConstantTimeEq;

/// Links are made for this many seats, since the host may go on to a game with more.
const SEATS: usize = 16;

/// The secret of each of [`Links::roles`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Links(Vec<String>);

impl Links {
    pub fn new(host: &dyn Host) -> Result<Self> {
        let mut secrets = Vec::new();
        for _ in Self::roles() {
            let mut bytes = [0; 16];
            host.entropy(&mut bytes)
                .map_err(|error| Failure::new(format!("no secret can be made: {error}")))?;
            secrets.push(format!("{:032x}", u128::from_le_bytes(bytes)));
        }
        Ok(Self(secrets))
    }

    pub fn roles() -> impl Iterator<Item = Role> {
        [Role::Host, Role::Spectator]
            .into_iter()
            .chain((0..SEATS).map(|seat| Role::Seat(PlayerId::new(seat))))
    }

    pub(super) fn is_whole(&self) -> bool {
        self.0.len() == Self::roles().count() && self.0.iter().all(|secret| secret.len() == 32)
    }

    pub fn role(&self, secret: &str) -> Option<Role> {
        let index = self.0.iter().position(|known| known.as_bytes().ct_eq(secret.as_bytes()).into())?;
        Self::roles().nth(index)
    }

    fn path(&self, role: Role) -> String {
        let index = Self::roles().position(|known| known == role).unwrap_or(1);
        format!("/{}/", self.0[index])
    }

    /// The links of this game's seats, and then the spectators'.
    pub(super) fn for_guests(&self, rules: &Rules) -> Vec<Link> {
        let mut links = Vec::new();
        for seat in rules.seats() {
            links.push(Link {
                id: seat.to_string(),
                name: rules[seat].name.clone(),
                path: self.path(Role::Seat(seat)),
            });
        }
        links.push(Link {
            id: "spectator".to_owned(),
            name: "Spectators".to_owned(),
            path: self.path(Role::Spectator),
        });
        links
    }

    /// The host's link to a table that listens at an address.
    pub fn host_url(&self, address: SocketAddr) -> String {
        url(address, &self.path(Role::Host))
    }

    /// The host's link on a line of its own, and then everyone's.
    pub fn invitation(&self, rules: &Rules, address: SocketAddr) -> Reply {
        let mut urls = Map::new();
        urls.insert("host".to_owned(), self.host_url(address).into());
        let mut rows = Vec::new();
        for link in self.for_guests(rules) {
            rows.push(vec![format!("  {}", link.name), url(address, &link.path)]);
            urls.insert(link.id, url(address, &link.path).into());
        }
        let advice = if address.ip().is_unspecified() {
            "On another machine, put this one's address in place of 127.0.0.1."
        } else if address.ip().is_loopback() {
            "These work on this machine only; `--host 0.0.0.0` opens them to your network."
        } else {
            "Anyone who can reach this address and has a link can use it."
        };
        let warning = "That link can do all that the REPL can, so keep it to yourself. These are for others:";
        Reply::new(urls, format!("{}\n{warning}\n{}\n{advice}", self.host_url(address), table(&rows)))
    }
}

fn url(address: SocketAddr, path: &str) -> String {
    if address.ip().is_unspecified() {
        format!("http://127.0.0.1:{}{path}", address.port())
    } else {
        format!("http://{address}{path}")
    }
}
