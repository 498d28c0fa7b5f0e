//! Actions as words: checks one that was typed, and says what may be typed next.

use super::sift::{Aim, Asking};
use super::{Candidates, Play, Refusal, Speaker};
use crate::board::Direction;
use crate::pack::{Action, Choice, Count, Pick, whole_number};
use crate::state::*;
use crate::text::{Problem, Result, did_you_mean, join, normal};

/// The words typed for each choice of an action, if any were.
type Slots<'w> = Vec<Option<&'w [String]>>;

/// Deals typed words out to an action's choices.
pub(super) fn deal<'w>(action: &Action, words: &'w [String]) -> Result<Slots<'w>, Refusal> {
    let owner = |word: &String| {
        action.choices.iter().position(|choice| choice.keyword.as_deref() == Some(&*normal(word)))
    };
    let (mut plain, tagged) =
        words.split_at(words.iter().position(|word| owner(word).is_some()).unwrap_or(words.len()));
    let mut slots: Slots<'w> = vec![None; action.choices.len()];
    for (slot, choice) in slots.iter_mut().zip(&action.choices).filter(|(_, choice)| choice.keyword.is_none())
    {
        let (taken, rest) = plain.split_at(if choice.is_many() { plain.len() } else { plain.len().min(1) });
        (*slot, plain) = ((!taken.is_empty()).then_some(taken), rest);
    }
    let mut extra = plain.first();
    for part in tagged.chunk_by(|_, next| owner(next).is_none()) {
        let at = owner(&part[0]).unwrap_or(0);
        extra =
            extra.or(slots[at].map(|_| &part[0])).or(part.get(2).filter(|_| !action.choices[at].is_many()));
        slots[at] = Some(&part[1..]);
    }
    match extra {
        Some(word) => {
            Err(Refusal::plain(format!("`{word}` is one word too many; the form is `{}`", action.usage())))
        }
        None => Ok(slots),
    }
}

/// A typed action on its way through its choices.
struct Attempt<'w> {
    id: ActionId,
    player: PlayerId,
    slots: Slots<'w>,
    /// The choice whose next words are wanted, and those found.
    wanted: Option<usize>,
    next: Vec<String>,
    /// Whether every required choice must have been typed.
    whole: bool,
    found: Vec<Value>,
    refusal: Option<Refusal>,
}

impl Attempt<'_> {
    /// Keeps the refusal that got furthest.
    fn refuse(&mut self, position: usize, refusal: Refusal) {
        let refusal = Refusal { progress: (position as u8 + 1, refusal.progress.1), ..refusal };
        if self.refusal.as_ref().is_none_or(|best| best.progress < refusal.progress) {
            self.refusal = Some(refusal);
        }
    }
}

impl Speaker<'_> {
    /// A choice's value as it is typed. The first copy of a card in a pile goes by the card's name.
    fn choice_words(&self, choice: &Choice, value: &Value, player: PlayerId) -> Vec<String> {
        let tokens = &self.state.tokens;
        match *value {
            Value::Token(id)
                if choice.is_from_a_pile()
                    && self.sees(id)
                    && self.rules.sees(Viewer::Player(player), tokens, id) =>
            {
                let token = tokens.get(id);
                let is_first = tokens
                    .contents(token.place)
                    .iter()
                    .all(|&other| other >= id || tokens.get(other).card != token.card);
                let name = self.words(&token.card.into());
                if is_first && self.rules.board.parse(&name[0]).is_none() { name } else { self.words(value) }
            }
            _ => self.words(value),
        }
    }

    /// An action as it is typed. Optional choices are left out unless `in_full`.
    pub fn spell(&self, chosen: &Move, in_full: bool) -> Vec<String> {
        let action = &self.rules[chosen.action];
        let (mut words, mut tagged) = (vec![action.about.name.clone()], Vec::new());
        for (choice, value) in action.choices.iter().zip(&chosen.values) {
            let typed = self.choice_words(choice, value, chosen.player);
            match &choice.keyword {
                _ if typed.is_empty()
                    || choice.optional && !in_full && !matches!(choice.count, Count::Free) => {}
                Some(keyword) => tagged.extend([keyword.clone()].into_iter().chain(typed)),
                None => words.extend(typed),
            }
        }
        [words, tagged].concat()
    }
}

impl Play<'_> {
    /// What one word could mean as a value of a choice.
    fn meanings(&self, pick: Pick, word: &str, player: PlayerId) -> Result<Vec<Value>> {
        let (rules, speaker) = (self.rules, self.speaker());
        Ok(vec![match pick {
            Pick::Token
                if !word.contains(['#', '/'])
                    && rules.board.parse(word).is_none()
                    && !rules.piles.is_empty()
                    && let Ok(card) = rules.lookup(None).card(word) =>
            {
                return self.copies_at_hand(card, player);
            }
            Pick::Token => speaker.token(word)?.into(),
            Pick::Cell | Pick::Formation => speaker.cell(word)?.into(),
            Pick::Card => rules.lookup(None).card(word)?.into(),
            Pick::Player => rules.find_player(word)?.into(),
            Pick::Number => {
                whole_number(word).ok_or_else(|| Problem::new(format!("`{word}` is not a number")))?.into()
            }
            Pick::Word => Value::word(&normal(word)),
            Pick::Direction => {
                let known = rules.board.shape().directions().iter().map(|way| way.name());
                Direction::parse(word)
                    .ok_or_else(|| {
                        Problem::new(format!("`{word}` is not a direction")).hint(did_you_mean(word, known))
                    })?
                    .into()
            }
            Pick::Timer => {
                let all = self.state.timers.iter().enumerate();
                let named = all.filter(|(_, timer)| {
                    normal(&timer.name) == normal(word) || Some(timer.length) == Millis::parse(word)
                });
                let mut named: Vec<(usize, &Timer)> = named.collect();
                if named.iter().any(|(_, timer)| timer.owner == Some(player)) {
                    named.retain(|(_, timer)| timer.owner == Some(player));
                }
                if named.is_empty() {
                    let known = self
                        .timers_of(Some(player))
                        .iter()
                        .map(|timer| speaker.word(timer))
                        .collect::<Vec<_>>();
                    return Err(Problem::new(format!("{} has no `{word}` timer", rules[player].name))
                        .hint(did_you_mean("", known)));
                }
                return Ok(named.into_iter().map(|(index, _)| TimerId::new(index).into()).collect());
            }
        }])
    }

    /// The tokens of a card that a player can see in piles, their own first.
    fn copies_at_hand(&self, card: CardId, player: PlayerId) -> Result<Vec<Value>> {
        let tokens = &self.state.tokens;
        let at_hand = |&&id: &&TokenId| {
            matches!(tokens.get(id).place, Place::Pile(..))
                && tokens.get(id).card == card
                && self.rules.sees(Viewer::Player(player), tokens, id)
        };
        let mut copies: Vec<TokenId> = tokens.stored().iter().filter(at_hand).copied().collect();
        copies.sort_by_key(|&id| (tokens.get(id).owner != Some(player), id));
        match copies.is_empty() {
            true => Err(Problem::new(format!(
                "{} has no {} at hand",
                self.rules[player].name, self.rules[card].about.name
            ))),
            false => Ok(copies.into_iter().map(Value::Token).collect()),
        }
    }

    /// The first meaning of each word, none of them twice unless order matters.
    fn members(&self, choice: &Choice, words: &[String], player: PlayerId) -> Result<Vec<Value>> {
        let mut members = Vec::new();
        for word in words {
            let mut meanings = self.meanings(choice.sieve.pick, word, player)?;
            let offered = |it: &Value| !matches!(it, Value::Token(_) if members.contains(it));
            let member = meanings.swap_remove(meanings.iter().position(offered).unwrap_or(0));
            if members.contains(&member) && !matches!(choice.count, Count::Free) {
                return Err(Problem::new(format!("`{word}` is given twice")));
            }
            members.push(member);
        }
        Ok(members)
    }

    /// The value that the words typed for a choice give it, or why they will not do.
    fn check(
        &mut self,
        id: ActionId,
        asking: Asking<'_>,
        words: &[String],
    ) -> Result<Result<Value, Refusal>> {
        let choice = &self.rules[id].choices[asking.given.len()];
        let (pick, player) = (choice.sieve.pick, asking.player);
        let parsed = if choice.is_many() {
            self.members(choice, words, player)
        } else {
            self.meanings(pick, &words[0], player)
        };
        let members = match parsed {
            Ok(members) => members,
            Err(problem) => return Ok(Err(Refusal::plain(problem.sentence()))),
        };
        let sift = |play: &mut Self, typed: Candidates| {
            let sifting = play.sift(id, asking, Some(typed), Aim::Reason)?;
            Ok::<_, Problem>(sifting.left.get(0).ok_or_else(|| {
                sifting
                    .refusal
                    .map_or_else(|| Refusal::plain("it is not among the choices"), |refusal| *refusal)
            }))
        };
        match &choice.count {
            Count::Free => {
                let offered = self.source(&choice.sieve, asking)?.into_value();
                match members.iter().find(|member| !self.holds(&offered, member)) {
                    Some(stray) => self.refusal(&choice.sieve.reason, asking, Some(stray)).map(Err),
                    None => sift(self, Candidates::Values(vec![Value::List(members)])),
                }
            }
            Count::One if pick == Pick::Formation => {
                let (typed, cells) = (
                    Value::List(members.clone()),
                    members
                        .iter()
                        .filter_map(|it| it.cells(&self.rules.board, self.state)?.first())
                        .collect(),
                );
                let mut offered = self.source(&choice.sieve, asking)?;
                offered.retain(|it| Ok(matches!(it, Value::Match(found) if found.cells() == cells)))?;
                match offered.is_empty() {
                    true => Ok(Err(Refusal {
                        progress: (0, 1),
                        ..self.refusal(&choice.sieve.reason, asking, Some(&typed))?
                    })),
                    false => sift(self, offered),
                }
            }
            Count::One => sift(self, Candidates::of(pick, members)),
            Count::Group(amount, reason) => {
                for member in &members {
                    if let Err(refusal) = sift(self, Candidates::of(pick, [member.clone()]))? {
                        return Ok(Err(refusal));
                    }
                }
                let pool = self.sift(id, asking, None, Aim::All)?.left;
                let fits =
                    |group: &Group| group.count == members.len() && group.requiring(&members).is_some();
                let accepted = self.groups(amount, asking, pool)?.iter().any(fits);
                let value = Candidates::of(pick, members).into_value();
                Ok(if accepted {
                    Ok(value)
                } else {
                    Err(Refusal { progress: (0, u32::MAX), ..self.refusal(reason, asking, Some(&value))? })
                })
            }
        }
    }

    /// Carries an attempt on from what is `chosen`. Returns whether it reached the end.
    fn attempt(&mut self, attempt: &mut Attempt<'_>, chosen: &mut Vec<Value>) -> Result<bool> {
        let (id, player, position) = (attempt.id, attempt.player, chosen.len());
        let action = &self.rules[id];
        let Some(choice) = action.choices.get(position) else {
            attempt.found = chosen.clone();
            return Ok(true);
        };
        if attempt.wanted == Some(position) {
            return self.offer(attempt, chosen).map(|()| false);
        }
        let asking = Asking { player, given: chosen };
        let typed = attempt.slots[position];
        let candidates = match (typed, &choice.count) {
            (Some([_, ..]), _) => {
                self.check(id, asking, typed.unwrap_or(&[]))?.map(|value| Candidates::Values(vec![value]))
            }
            (None, Count::Free) => Ok(Candidates::Values(vec![Value::List(vec![])])),
            _ if attempt.whole && (typed.is_some() || !choice.optional) => Err(Refusal::plain(format!(
                "{} is missing; the form is `{}`",
                choice.name.to_uppercase(),
                action.usage()
            ))),
            _ => {
                let sifting =
                    self.sift(id, asking, None, if attempt.whole { Aim::Reason } else { Aim::All })?;
                match sifting.refusal {
                    None if sifting.left.is_empty() && attempt.whole => Err(self.nothing_to_choose(choice)),
                    None => Ok(sifting.left),
                    Some(refusal) => Err(*refusal),
                }
            }
        };
        let candidates = match candidates {
            Ok(candidates) => candidates,
            Err(refusal) => {
                let refusal =
                    if attempt.whole { self.advise(action, asking, typed, refusal)? } else { refusal };
                attempt.refuse(position, refusal);
                return Ok(false);
            }
        };
        match typed.is_some_and(|words| !words.is_empty()) {
            true => {
                chosen.extend(candidates.get(0));
                let done = self.attempt(attempt, chosen);
                chosen.pop();
                done
            }
            false => self.each_value(choice, player, chosen, candidates, &mut |play, chosen| {
                play.attempt(attempt, chosen)
            }),
        }
    }

    fn nothing_to_choose(&self, choice: &Choice) -> Refusal {
        let reason = &choice.sieve.reason;
        Refusal {
            rules: reason.rules.clone(),
            span: Some(reason.span),
            ..Refusal::plain(format!("there is no {} to choose", choice.name))
        }
    }

    /// Adds the advice of the choices made, and of the one refused if it was at least of the right sort.
    fn advise(
        &mut self,
        action: &Action,
        asking: Asking<'_>,
        typed: Option<&[String]>,
        mut refusal: Refusal,
    ) -> Result<Refusal> {
        let choice = &action.choices[asking.given.len()];
        let refused = typed
            .filter(|_| refusal.progress.1 > 1 && !choice.is_many())
            .and_then(|words| self.members(choice, words, asking.player).ok());
        let values = asking.given.iter().chain(refused.iter().flatten());
        for (position, (choice, value)) in action.choices.iter().zip(values).enumerate() {
            if let Some(function) = choice.advice {
                let advice = self.consult(
                    function,
                    Asking { given: &asking.given[..position], ..asking },
                    Some(value),
                )?;
                refusal.advice = crate::pack::printable(&self.speaker().describe(&advice));
            }
        }
        Ok(refusal)
    }

    /// Collects the words that could come next for the wanted choice and still let the action finish.
    fn offer(&mut self, attempt: &mut Attempt<'_>, chosen: &mut Vec<Value>) -> Result<()> {
        let (id, player, position) = (attempt.id, attempt.player, chosen.len());
        let choice = &self.rules[id].choices[position];
        let Ok(typed) = self.members(choice, attempt.slots[position].unwrap_or(&[]), player) else {
            return Ok(());
        };
        let asking = Asking { player, given: chosen };
        let candidates = self.sift(id, asking, None, Aim::All)?.left;
        let mut found: Vec<Value> = Vec::new();
        if let Count::Group(amount, _) = &choice.count {
            for group in
                self.groups(amount, asking, candidates)?.iter().filter_map(|group| group.requiring(&typed))
            {
                found.extend(if group.including.len() < group.count { group.pool } else { group.including });
            }
        } else {
            let mut rest = Attempt {
                wanted: None,
                next: vec![],
                slots: attempt.slots.clone(),
                found: vec![],
                refusal: None,
                ..*attempt
            };
            self.each_value(choice, player, chosen, candidates, &mut |play, chosen| {
                let members: Vec<Value> = match &chosen[position] {
                    Value::Match(found) => found.members.iter().map(|member| member.cell.into()).collect(),
                    value => vec![value.clone()],
                };
                let known = |it: &Value| {
                    found.contains(it)
                        || attempt.next.contains(&play.speaker().choice_words(choice, it, player).join(" "))
                };
                if typed.iter().all(|it| members.contains(it))
                    && !members.iter().all(known)
                    && play.attempt(&mut rest, chosen)?
                {
                    found.extend(members);
                }
                Ok(false)
            })?;
        }
        for word in found
            .iter()
            .filter(|it| !typed.contains(it))
            .map(|it| self.speaker().choice_words(choice, it, player).join(" "))
        {
            if !attempt.next.contains(&word) {
                attempt.next.push(word);
            }
        }
        Ok(())
    }

    pub(super) fn named_actions(&self, word: &str) -> impl Iterator<Item = ActionId> + use<> {
        let word = normal(word);
        self.on_offer()
            .iter()
            .copied()
            .filter(|&id| self.rules[id].about.name == word)
            .collect::<Vec<_>>()
            .into_iter()
    }

    /// The action that some words spell for one of `players`, or the most telling reason why not.
    pub fn resolve(&mut self, players: &[PlayerId], words: &[String]) -> Result<Result<Move, Refusal>> {
        self.looking(|play| play.resolve_words(players, words))
    }

    fn resolve_words(&mut self, players: &[PlayerId], words: &[String]) -> Result<Result<Move, Refusal>> {
        let Some((name, words)) = words.split_first() else {
            return Ok(Err(Refusal::plain("no action was given")));
        };
        let mut best: Option<Refusal> = None;
        for (player, id) in players
            .iter()
            .flat_map(|&player| self.named_actions(name).map(move |id| (player, id)))
            .collect::<Vec<_>>()
        {
            let refusal = match (self.hindrance(id, player, true)?, deal(&self.rules[id], words)) {
                (Some(refusal), _) | (_, Err(refusal)) => refusal,
                (None, Ok(slots)) => {
                    let mut attempt = Attempt {
                        id,
                        player,
                        slots,
                        wanted: None,
                        next: vec![],
                        whole: true,
                        found: vec![],
                        refusal: None,
                    };
                    match (self.attempt(&mut attempt, &mut Vec::new())?, self.outranked_by(id, player)?) {
                        (true, None) => {
                            return Ok(Ok(Move { player, action: id, values: attempt.found.into() }));
                        }
                        (true, Some(refusal)) => refusal,
                        (false, _) => {
                            attempt.refusal.unwrap_or_else(|| Refusal::plain("there is no way to finish it"))
                        }
                    }
                }
            };
            best = best.filter(|best| best.progress >= refusal.progress).or(Some(refusal));
        }
        Ok(Err(best.unwrap_or_else(|| self.not_now(name))))
    }

    /// Why an action of this name is not on offer at all.
    fn not_now(&self, name: &str) -> Refusal {
        let (rules, names) = (self.rules, &self.rules.names);
        let named = |actions: &[ActionId]| actions.iter().any(|&id| rules[id].about.name == normal(name));
        let mut offered: Vec<String> =
            self.on_offer().iter().map(|&id| format!("`{}`", rules[id].about.name)).collect();
        offered.sort();
        offered.dedup();
        let phases = rules.phases.iter().zip(names.phases.iter()).filter(|(phase, _)| named(&phase.actions));
        let phases: Vec<&str> = phases.map(|(_, name)| name).collect();
        let phase = self
            .state
            .turn
            .phase
            .filter(|_| self.state.question.is_none() && !phases.is_empty() && self.state.outcome.is_none())
            .map(|phase| &rules[phase].about);
        let (about, because) = match (&self.state.question, self.state.turn.phase) {
            _ if self.state.outcome.is_some() => (None, "the game is over".to_owned()),
            _ if !rules.actions.iter().any(|action| action.about.name == normal(name)) => (
                None,
                format!(
                    "there is no action `{name}`; {}",
                    did_you_mean(name, rules.actions.iter().map(|action| &action.about.name))
                ),
            ),
            (Some(question), _) => {
                let (who, window) =
                    (&rules[question.player].name, names.windows.name(question.window.index()));
                (
                    Some(&rules[question.window].about),
                    format!("{who} must first answer the `{window}` window, with {}", join(&offered, "or")),
                )
            }
            (None, phase) => {
                let now = phase.map_or("set-up", |phase| names.phases.name(phase.index()));
                let about =
                    rules.actions.iter().map(|action| &action.about).find(|about| about.name == normal(name));
                let home = if phases.is_empty() {
                    "answers a window, and none is open".to_owned()
                } else {
                    format!("belongs to the {} phase, and this is the {now} phase", join(&phases, "or"))
                };
                (about, format!("`{name}` {home}"))
            }
        };
        Refusal {
            rules: about.into_iter().chain(phase).flat_map(|about| about.rules.clone()).collect(),
            span: about.map(|about| about.span),
            ..Refusal::plain(because)
        }
    }

    /// The words that may follow these, none of which leads to a dead end.
    pub fn next_words(&mut self, players: &[PlayerId], words: &[String]) -> Result<Vec<String>> {
        let mut next: Vec<String> = Vec::new();
        for &player in players {
            for &id in self.on_offer() {
                let name = &self.rules[id].about.name;
                match words.split_first() {
                    _ if !self.may_start(id, player)? => {}
                    None if !next.contains(name) && self.can_play(id, player)? => next.push(name.clone()),
                    Some((first, rest)) if normal(first) == *name => {
                        self.continuations(id, player, rest, &mut next)?
                    }
                    _ => {}
                }
            }
        }
        Ok(next)
    }

    fn continuations(
        &mut self,
        id: ActionId,
        player: PlayerId,
        words: &[String],
        next: &mut Vec<String>,
    ) -> Result<()> {
        let choices = &self.rules[id].choices;
        let Ok(slots) = deal(&self.rules[id], words) else { return Ok(()) };
        let collect = |play: &mut Self, wanted: usize, next: Vec<String>| {
            let mut attempt = Attempt {
                id,
                player,
                slots: slots.clone(),
                wanted: Some(wanted),
                next,
                whole: false,
                found: vec![],
                refusal: None,
            };
            play.attempt(&mut attempt, &mut Vec::new()).map(|_| attempt.next)
        };
        let listed = || (0..choices.len()).filter(|&at| !matches!(choices[at].count, Count::Free));
        let tagged = (0..choices.len()).any(|at| choices[at].keyword.is_some() && slots[at].is_some());
        let dangling = listed().find(|&at| slots[at].is_some_and(<[String]>::is_empty));
        let unfinished = listed().find(|&at| {
            !tagged && choices[at].keyword.is_none() && (slots[at].is_none() || choices[at].is_many())
        });
        if let Some(wanted) = dangling.or(unfinished) {
            let before = next.len();
            *next = collect(self, wanted, std::mem::take(next))?;
            if dangling.is_some()
                || !choices[wanted].optional && (slots[wanted].is_none() || next.len() > before)
            {
                return Ok(());
            }
        }
        for at in listed().filter(|&at| slots[at].is_none()) {
            if let Some(keyword) = choices[at].keyword.as_ref().filter(|keyword| !next.contains(keyword))
                && !collect(self, at, vec![])?.is_empty()
            {
                next.push(keyword.clone());
            }
        }
        Ok(())
    }
}
