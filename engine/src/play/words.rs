//! Values as words, and words as values: how things are typed, and how they are told.

use crate::board::Cell;
use crate::pack::Rules;
use crate::state::*;
use crate::text::{Problem, Result, did_you_mean, join};

/// Names things in one position.
#[derive(Clone, Copy)]
pub struct Speaker<'a> {
    pub rules: &'a Rules,
    pub state: &'a State,
    /// Tokens that they may not see are named by their backs.
    pub(super) viewer: Viewer,
    pub(super) unveiled: Option<TokenId>,
}

impl<'a> Speaker<'a> {
    pub fn new(rules: &'a Rules, state: &'a State) -> Self {
        Self { rules, state, viewer: Viewer::Designer, unveiled: None }
    }

    pub(super) fn sees(&self, id: TokenId) -> bool {
        self.unveiled == Some(id) || self.rules.sees(self.viewer, &self.state.tokens, id)
    }

    /// The card that a token is seen to be.
    fn card_of(&self, id: TokenId) -> CardId {
        let token = self.state.tokens.get(id);
        if self.sees(id) { token.card } else { self.rules.stand_in(token) }
    }
    /// A cell as it is typed. One that could be taken for a player has `@` before it.
    pub fn cell_word(&self, cell: Cell) -> String {
        let name = self.rules.board.name(cell);
        if name.starts_with('p') && self.rules.player(&name).is_some() { format!("@{name}") } else { name }
    }

    pub fn pile_word(&self, pile: PileId, owner: Option<PlayerId>) -> String {
        let name = self.rules.names.piles.name(pile.index());
        owner.map_or_else(|| name.to_owned(), |owner| format!("{owner}.{name}"))
    }

    /// The shortest way to type a token.
    pub fn token_word(&self, id: TokenId) -> String {
        let tokens = &self.state.tokens;
        let token = tokens.get(id);
        let number = || tokens.contents(token.place).iter().position(|&other| other == id).unwrap_or(0) + 1;
        match (token.place, token.cell) {
            (Place::Board, Some(cell)) if tokens.top(cell) == Some(id) => self.cell_word(cell),
            (Place::Inside(holder), _) => format!("{}/{}", self.token_word(holder), number()),
            (Place::Pile(pile, owner), _) => format!("{}/{}", self.pile_word(pile, owner), number()),
            _ => format!("#{}", id.serial()),
        }
    }

    /// A value as it is typed. Sets and lists give a word for each member.
    pub fn words(&self, value: &Value) -> Vec<String> {
        let names = &self.rules.names;
        let word = match value {
            Value::Nothing => "none".to_owned(),
            Value::Flag(flag) => flag.to_string(),
            Value::Number(number) => number.to_string(),
            Value::Word(word) => crate::text::tame(word),
            Value::Game => "game".to_owned(),
            Value::Player(player) => player.to_string(),
            Value::Card(card) => names.cards.name(card.index()).to_owned(),
            Value::Token(token) => self.token_word(*token),
            Value::Cell(cell) => self.cell_word(*cell),
            Value::Direction(way) => way.name().to_owned(),
            Value::Timer(timer) => self.state.timers[timer.index()].name.to_string(),
            Value::Face(die, face) => self.rules[*die].faces[*face as usize].name.clone(),
            Value::Trait(borne) => names.traits.name(borne.id.index()).to_owned(),
            Value::Order(order) => return order.words.clone(),
            Value::Tokens(tokens) => return tokens.iter().map(|&token| self.token_word(token)).collect(),
            Value::Cells(cells) => return cells.iter().map(|cell| self.cell_word(cell)).collect(),
            Value::Match(found) => {
                return found.members.iter().map(|member| self.cell_word(member.cell)).collect();
            }
            Value::List(items) => return items.iter().flat_map(|item| self.words(item)).collect(),
            other => other.noun().to_owned(),
        };
        vec![word]
    }

    pub fn word(&self, value: &Value) -> String {
        self.words(value).join(" ")
    }

    /// Every word that could mean a value now.
    pub(super) fn aliases(&self, value: &Value) -> Vec<String> {
        let mut words = self.words(value);
        match *value {
            Value::Token(id) => {
                words.extend([format!("#{}", id.serial()), self.word(&self.card_of(id).into())]);
                words.extend(
                    self.state.tokens.cells(&self.rules.board, id).iter().map(|cell| self.cell_word(cell)),
                );
            }
            Value::Player(player) => words.push(self.rules[player].name.clone()),
            _ => {}
        }
        words
    }

    /// A value as it is told to a player.
    pub fn describe(&self, value: &Value) -> String {
        let rules = self.rules;
        let list =
            |items: Vec<String>| if items.is_empty() { "nothing".to_owned() } else { join(&items, "and") };
        match value {
            Value::Nothing => "nothing".to_owned(),
            Value::Game => "the game".to_owned(),
            Value::Player(player) => rules[*player].name.clone(),
            Value::Card(card) => rules[*card].about.name.clone(),
            Value::Cell(cell) => rules.board.name(*cell),
            Value::Token(id) => {
                let token = self.state.tokens.get(*id);
                if let (Place::Pile(..), card) = (token.place, self.card_of(*id)) {
                    return if card == rules.unseen_card() {
                        "a card".to_owned()
                    } else {
                        rules[card].about.name.clone()
                    };
                }
                let place = match token.place {
                    Place::Inside(_) => Some(self.token_word(*id)),
                    _ => token.cell.map(|cell| rules.board.name(cell)),
                };
                let parts = [
                    token.owner.map(|owner| rules[owner].name.clone()),
                    Some(self.describe(&self.card_of(*id).into())),
                    place,
                ];
                parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
            }
            Value::Timer(timer) => {
                let timer = &self.state.timers[timer.index()];
                let whose = timer.owner.map_or("the".to_owned(), |owner| format!("{}'s", rules[owner].name));
                format!("{whose} {} timer", timer.name)
            }
            Value::Trait(borne) => rules[borne.id].about.name.clone(),
            Value::Modifier(modifier) => self.modifier(modifier),
            Value::Tokens(tokens) => list(tokens.iter().map(|&token| self.describe(&token.into())).collect()),
            Value::List(items) => list(items.iter().map(|item| self.describe(item)).collect()),
            Value::Cells(_) | Value::Match(_) => list(self.words(value)),
            _ => self.word(value),
        }
    }

    pub fn modifier(&self, modifier: &Modifier) -> String {
        match modifier {
            Modifier::Becomes(value) => format!("= {}", self.describe(value)),
            Modifier::Plus(Value::Number(amount)) => format!("{amount:+}"),
            Modifier::Minus(Value::Number(amount)) => format!("{:+}", amount.saturating_neg()),
            Modifier::Plus(value) => format!("+ {}", self.describe(value)),
            Modifier::Minus(value) => format!("- {}", self.describe(value)),
            Modifier::Times(over, 1) => format!("x{over}"),
            Modifier::Times(over, under) => format!("x{over}/{under}"),
            Modifier::AtLeast(least) => format!("at least {least}"),
            Modifier::AtMost(most) => format!("at most {most}"),
        }
    }

    fn no_cell(word: &str) -> Problem {
        Problem::new(format!("`{word}` is not a cell of the board"))
            .hint("a cell is a file's letter and a rank's number, and `board` shows them")
    }

    /// The cell that a word names, or on which the token that it names stands.
    pub fn cell(&self, word: &str) -> Result<Cell> {
        match self.rules.board.parse(word) {
            Some(cell) => Ok(cell),
            None if !word.contains(['#', '/']) => Err(Self::no_cell(word)),
            None => self
                .state
                .tokens
                .outermost(self.token(word)?)
                .cell
                .ok_or_else(|| Problem::new(format!("{word} is not on the board"))),
        }
    }

    /// The pile that `p1.hand`, or the name of a shared one, means.
    pub fn pile(&self, word: &str) -> Result<(PileId, Option<PlayerId>)> {
        let owned =
            word.split_once('.').and_then(|(owner, name)| Some((Some(self.rules.player(owner)?), name)));
        let (owner, name) = owned.unwrap_or((None, word));
        let pile = self.rules.lookup(None).pile(name)?;
        match (self.rules[pile].shared, owner) {
            (false, None) => {
                Err(Problem::new(format!("each player has a `{name}`")).hint(format!("write `p1.{name}`")))
            }
            (shared, _) => Ok((pile, owner.filter(|_| !shared))),
        }
    }

    /// The token that `d4`, `d7/2`, `d7/scout`, `p1.hand/2` or `#17` names.
    pub fn token(&self, word: &str) -> Result<TokenId> {
        let tokens = &self.state.tokens;
        let Some((outer, inner)) = word.rsplit_once('/') else {
            if let Some(serial) = word.strip_prefix('#') {
                let found = serial.parse().ok().and_then(|serial| tokens.by_serial(serial));
                let name = || found.map_or(word.to_owned(), |id| self.describe(&id.into()));
                return found
                    .filter(|&id| tokens.is_alive(id))
                    .ok_or_else(|| Problem::new(format!("{} is not in play any more", name())));
            }
            let cell = self.rules.board.parse(word).ok_or_else(|| Self::no_cell(word))?;
            return tokens.top(cell).ok_or_else(|| Problem::new(format!("there is nothing on {word}")));
        };
        if outer.matches('/').count() > 16 {
            return Err(Problem::new("nothing is nested that deep"));
        }
        let is_token = outer.contains(['#', '/']) || self.rules.board.parse(outer).is_some();
        let inside = tokens.contents(if is_token {
            Place::Inside(self.token(outer)?)
        } else {
            self.pile(outer).map(|(pile, owner)| Place::Pile(pile, owner))?
        });
        let found = match inner.parse::<usize>() {
            Ok(number) => number.checked_sub(1).and_then(|at| inside.get(at).copied()),
            Err(_) => {
                let card = self.rules.lookup(None).any_card(inner)?;
                let cell = self.rules.board.parse(outer);
                let beneath = (0..tokens.layers()).filter_map(|layer| tokens.at(layer, cell?));
                inside.iter().copied().chain(beneath).find(|&id| tokens.get(id).card == card)
            }
        };
        found.ok_or_else(|| {
            let held: Vec<String> = inside.iter().map(|&id| self.word(&tokens.get(id).card.into())).collect();
            let hint = if held.is_empty() {
                "it holds nothing".to_owned()
            } else {
                format!("it holds {}", join(&held, "and"))
            };
            Problem::new(format!("there is no `{inner}` in {outer}")).hint(hint)
        })
    }

    /// The game, a player, a token or a card, as the left of `d4.hp` names it.
    pub fn bearer(&self, word: &str) -> Result<Bearer> {
        if word.eq_ignore_ascii_case("game") {
            return Ok(Bearer::Game);
        }
        if let Some(player) = self.rules.player(word) {
            return Ok(Bearer::Player(player));
        }
        let cell_like = word.len() <= 5 && word.ends_with(|c: char| c.is_ascii_digit());
        match self.rules.names.cards.lookup(word, None)? {
            Some(card) if self.rules.board.parse(word).is_none() => Ok(Bearer::Card(CardId::new(card))),
            _ if cell_like || word.contains(['#', '/', '@']) => self.token(word).map(Bearer::Token),
            _ => {
                let seats = self.rules.seats().map(|seat| seat.to_string());
                let known =
                    seats.chain(["game".to_owned()]).chain(self.rules.names.cards.iter().map(str::to_owned));
                Err(Problem::new(format!("`{word}` is not a cell, player or card"))
                    .hint(did_you_mean(word, known)))
            }
        }
    }
}
