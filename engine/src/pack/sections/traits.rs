//! Reads traits, wherever they are written: under `[traits]` or `[victories]`, on a card, or as the hooks of
//! a general script.

use super::hook_names::HookNames;
use super::trait_sources::{Holder, TraitSource};
use super::values::plain_value;
use crate::formation::Formation;
use crate::pack::loader::Loader;
use crate::pack::model::{Audience, HookMask, Listening, Origin, Topic, Trait};
use crate::pack::source::{Fields, NESTED, Node};
use crate::state::{Millis, PlayerId, StatId, TraitId};
use crate::text::{Problem, Result, Text, normal};

const HOLDERS: [(&str, Holder); 2] = [("game", Holder::Game), ("players", Holder::Players)];

/// How a trait's modifiers combine with others.
enum Stacking {
    /// Every copy counts.
    Stacks,
    /// Only the strongest copy of this trait counts.
    StrongestCopy,
    /// Only the strongest of the traits that give this word counts.
    StrongestOf(String),
}

impl Stacking {
    /// Reads `stack`: true, false, or a word that several traits share.
    fn read(node: &Node) -> Result<Self> {
        match node.flag() {
            Ok(true) => Ok(Self::Stacks),
            Ok(false) => Ok(Self::StrongestCopy),
            Err(not_a_flag) => {
                let word = normal(&node.word()?.text).into_owned();
                if word == "yes" || word == "no" { Err(not_a_flag) } else { Ok(Self::StrongestOf(word)) }
            }
        }
    }

    /// What a trait keeps as its `stack`.
    fn into_key(self, id: TraitId) -> Option<String> {
        match self {
            Self::Stacks => None,
            Self::StrongestCopy => Some(format!("#{}", id.index())),
            Self::StrongestOf(word) => Some(word),
        }
    }
}

impl Loader<'_> {
    /// `copies_stack` is the game's choice for the traits that have no `stack`.
    pub fn read_traits(&mut self, sources: &[TraitSource], copies_stack: bool) -> Option<()> {
        let hook_names = HookNames::of(&self.rules);
        let mut bits_claimed = 0;
        for (index, source) in sources.iter().enumerate() {
            let id = TraitId::new(index);
            let default_stacking = if copies_stack { Stacking::Stacks } else { Stacking::StrongestCopy };
            let (mut new_trait, holder) = self.read_trait(source, id, default_stacking, &hook_names);
            new_trait.hook_mask = self.register_hooks(&new_trait, &mut bits_claimed);
            self.rules.traits.push(new_trait);
            self.give_to_holder(id, holder);
            self.unless_given_up()?;
        }
        Some(())
    }

    fn read_trait(
        &mut self,
        source: &TraitSource,
        id: TraitId,
        default_stacking: Stacking,
        hook_names: &HookNames,
    ) -> (Trait, Holder) {
        let definition = &source.definition;
        let mut fields = Fields::of(&definition.node, "a trait", self.mistakes);
        let about = self.about(&mut fields, &definition.id);
        let values = fields.each_entry("values", |name, node| Ok((self.role(name), plain_value(node)?)));
        let holder = match source.origin {
            Origin::Traits => fields.read("on", |node| node.one_of(&HOLDERS)).unwrap_or(Holder::Cards),
            Origin::Victories | Origin::Script => Holder::Game,
            Origin::Card(_) => Holder::Cards,
        };
        let mut new_trait = Trait {
            about,
            affects: fields.read("affects", |node| self.selector(node, &[])).map(Box::new),
            stack: fields.read("stack", Stacking::read).unwrap_or(default_stacking).into_key(id),
            when: fields.read("when", |node| self.selector(node, &[])).map(Box::new),
            watches: fields.read("watches", |node| self.selector(node, &[])).map(Box::new),
            lasts: fields.read("lasts", |node| self.effect_duration(node)),
            modifiers: fields
                .each_entry("modify", |stat, node| self.stat_hooks(stat, node, &values))
                .concat(),
            values,
            hooks: vec![],
            wins_with: None,
            wins_with_own_tokens: false,
            hook_mask: HookMask::default(),
            text_is_stale: false,
            origin: source.origin,
            script: source.script,
        };
        if source.origin == Origin::Victories {
            new_trait.wins_with = fields.read("formation", |node| self.winning_formation(node)).map(Box::new);
            new_trait.wins_with_own_tokens =
                new_trait.wins_with.as_deref().is_some_and(Formation::rests_on_own_tokens);
            fields.allow(&["progress"]);
        }
        self.read_hooks(&mut new_trait, &mut fields, holder, hook_names);
        new_trait.hooks.shrink_to_fit();
        self.check_trait(&new_trait, &definition.node, holder);
        // A card's other keys are checked when the card is read.
        if !matches!(source.origin, Origin::Card(_)) {
            fields.allow(&["script"]);
            fields.allow(&NESTED);
            fields.finish();
        }
        (new_trait, holder)
    }

    /// Checks `lasts`. It is kept as words, since its end depends on when the effect is attached.
    fn effect_duration(&self, node: &Node) -> Result<Text> {
        let words = node.word()?;
        self.rules.expiry(&words.text, PlayerId::default(), 0, Millis::default())?;
        Ok(words)
    }

    /// The name of a formation, or one written out.
    fn winning_formation(&self, node: &Node) -> Result<Formation> {
        let text = node.text()?;
        match self.rules.names.formations.lookup(&text.text, self.rules.pack_of(node.span)) {
            Ok(Some(named)) => Ok(self.rules.formations[named].clone()),
            _ => self.compile_formation(text),
        }
    }

    /// Reports the parts of a trait that could have no effect.
    fn check_trait(&self, new_trait: &Trait, table: &Node, holder: Holder) {
        let is_for_a_player = |stat: StatId| holder != Holder::Game && self.rules[stat].is_price();
        if let Some(modifier) = new_trait.modifiers.iter().find(|modifier| !is_for_a_player(modifier.stat))
            && holder != Holder::Cards
            && table.get("affects").is_none()
        {
            let problem = Problem::new("only tokens have stats, and this trait is not on one")
                .at(modifier.span)
                .hint("say whose stats it changes with `affects`, in a table under [traits]");
            self.mistakes.add(problem);
        }
        if let Some(restrict) = table.get("restrict")
            && new_trait.affects.is_some()
        {
            let problem =
                Problem::new("`affects` carries stat changes to other tokens, but not restrictions");
            let hint = "put the two in separate traits; \
                        to restrict others, use `watches` and a `restrict_any_QUERY` hook";
            self.mistakes.add(problem.at(restrict.span).hint(hint));
        }
        if new_trait.is_victory()
            && new_trait.script.is_none()
            && table.get("formation").is_none()
            && table.get("standing").is_none()
        {
            let problem = Problem::new("a way to win needs a `formation`, a `script` or a `standing` rule");
            self.mistakes.add(problem.at(new_trait.about.span));
        }
    }

    /// Notes on each stat, event and query that a trait has a say in it. Returns the bits of them all.
    fn register_hooks(&mut self, new_trait: &Trait, bits_claimed: &mut u32) -> HookMask {
        let mut mask = HookMask::default();
        for modifier in &new_trait.modifiers {
            let stat = &mut self.rules.stats[modifier.stat.index()];
            if new_trait.affects.is_some() {
                stat.modified_by_others = true;
            } else {
                stat.modified = true;
            }
            mask = mask | stat.hook_bit.claim(bits_claimed);
        }
        for hook in &new_trait.hooks {
            let audience = self.audience_mut(hook.topic);
            audience.anyone = true;
            audience.bystanders |= hook.listening == Listening::Anyone;
            mask = mask | audience.hook_bit.claim(bits_claimed);
        }
        mask
    }

    fn audience_mut(&mut self, topic: Topic) -> &mut Audience {
        match topic {
            Topic::Before(event) => &mut self.rules.events[event.index()].before,
            Topic::After(event) => &mut self.rules.events[event.index()].after,
            Topic::Widen(query) => &mut self.rules.queries[query.index()].widened,
            Topic::Restrict(query) => &mut self.rules.queries[query.index()].restricted,
            Topic::Forbid(query) => &mut self.rules.queries[query.index()].forbidden,
        }
    }

    /// Gives a trait to the game or to every player. Cards take theirs as they are read.
    fn give_to_holder(&mut self, id: TraitId, holder: Holder) {
        let rules = &mut self.rules;
        let given = &rules.traits[id.index()];
        let mask = given.hook_mask;
        let has_effect = !given.hooks.is_empty() || !given.modifiers.is_empty() || given.wins_with.is_some();
        let attachment = rules.attachment(id);
        match holder {
            Holder::Game => {
                rules.game_hook_mask = rules.game_hook_mask | mask;
                if has_effect && !rules.map.foreign_victories.contains(&id) {
                    rules.game_traits.push(attachment);
                }
            }
            Holder::Players => {
                rules.player_hook_mask = rules.player_hook_mask | mask;
                rules.player_traits.push(attachment);
            }
            Holder::Cards => {}
        }
    }
}
