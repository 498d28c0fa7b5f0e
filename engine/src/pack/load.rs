//! The order of loading. Every name is declared before anything that could mention it is read.

use super::bundle::Bundle;
use super::forecast::Forecast;
use super::limits;
use super::loader::Loader;
use super::loader::Sharing::{Global, PerPack};
use super::model::ScriptReader;
use super::rules::Rules;
use super::sections::{Lineage, TraitSource, read_conventions};
use super::selector_doubts::selector_doubts;
use super::source::{Definition, Fields, Gathered, Mistakes, Node};
use crate::formation::FormationSource;
use crate::state::Scope;
use crate::text::{Problem, Text};
use crate::work::LoadMeter;
use std::mem::take;
use std::rc::Rc;

/// Rules as far as they could be read.
pub struct Loaded {
    pub rules: Rules,
    pub problems: Vec<Problem>,
    /// Whether everything was declared, so that scripts can be checked against the rules.
    pub whole: bool,
}

/// If the meter stops the load, the rules are of no use, and the problems are those found before that.
pub fn load(bundle: Bundle, reader: &dyn ScriptReader, meter: &Rc<LoadMeter>) -> Loaded {
    let mistakes = Mistakes::new(Rc::clone(meter));
    let mut rules = Rules::empty(bundle);
    let gathered = Gathered::new(&mut rules, &mistakes, meter);
    let mut loader = Loader::new(rules, &mistakes, meter, reader);
    let whole = gathered.parsed && loader.read_game(gathered).is_some();
    let mut problems = mistakes.take();
    // Rules with an error in them lack something, for which sound selectors would be blamed.
    if whole && problems.iter().all(Problem::is_warning) {
        problems.extend(selector_doubts(&loader.rules, meter));
    }
    Loaded { rules: loader.rules, problems, whole }
}

/// What has been named but not yet read. Each list is numbered like its names.
struct Declared {
    maps: Vec<Definition>,
    chosen_map: usize,
    map_patches: Vec<Definition>,
    count_patches: Vec<Definition>,
    stats: Vec<Definition>,
    zones: Vec<Definition>,
    piles: Vec<Definition>,
    dice: Vec<Definition>,
    phases: Vec<Definition>,
    windows: Vec<Definition>,
    /// The game's own events, and then its rewordings of the engine's.
    events: Vec<Definition>,
    queries: Vec<Definition>,
    kinds: Vec<Definition>,
    factions: Vec<Definition>,
    lineups: Vec<Definition>,
    actions: Vec<Definition>,
    cards: Vec<Definition>,
    /// One for each card.
    lineages: Vec<Lineage>,
    formations: Vec<FormationSource>,
    traits: Vec<TraitSource>,
}

impl Loader<'_> {
    /// `None` if a mistake left too little to go on with.
    fn read_game(&mut self, mut gathered: Gathered) -> Option<()> {
        self.unless_given_up()?;
        let Some(node) = gathered.game.take() else {
            let problem = Problem::new("the game has no [game] table");
            self.mistakes.add(problem.hint("it belongs in the game's game.toml"));
            return None;
        };
        let mut game = Fields::of(&node, "[game]", self.mistakes);
        self.rules.conventions = read_conventions(&mut game);
        let rulebook = self.declare(|names| &mut names.rules, gathered.take("rules"), Global);
        self.read_rulebook(&rulebook);
        self.rules.about = self.about(&mut game, &Text::typed(self.rules.id()));
        self.read_sheets(&gathered.take("sheets"));
        self.report_unread_sheets();
        let declared = self.declare_sections(&mut gathered, &mut game)?;
        self.rules.printings.game = self.game_printing(&mut game);
        self.read_sections(declared, &mut gathered, &mut game)?;
        game.finish();
        self.check_starting_room(&node);
        Some(())
    }

    /// Also reads the options and layers the cards, since both decide what else there is to name.
    fn declare_sections(&mut self, gathered: &mut Gathered, game: &mut Fields<'_>) -> Option<Declared> {
        let mut forecast = Forecast::new(self.meter);
        forecast.sections(gathered)?;
        let options = self.declare(|names| &mut names.options, gathered.take("options"), Global);
        let maps = self.maps_or_stand_in(gathered.take("maps"));
        let maps = self.declare(|names| &mut names.maps, maps, PerPack);
        let chosen_map = self.read_options(&options, game);

        let stats = self.declare(|names| &mut names.stats, gathered.take("stats"), Global);
        let zones = self.declare(|names| &mut names.zones, gathered.take("zones"), Global);
        let piles = self.declare(|names| &mut names.piles, gathered.take("piles"), PerPack);
        let dice = self.declare(|names| &mut names.dice, gathered.take("dice"), Global);
        let phases = self.phases_or_stand_in(gathered.take("phases"));
        let phases = self.declare(|names| &mut names.phases, phases, Global);
        let windows = self.declare(|names| &mut names.windows, gathered.take("windows"), PerPack);
        let events = self.declare_events(gathered.take("events"));
        let queries = self.declare(|names| &mut names.queries, gathered.take("queries"), Global);
        let kinds = self.declare(|names| &mut names.kinds, gathered.take("kinds"), Global);
        let factions = self.declare(|names| &mut names.factions, gathered.take("factions"), Global);
        let lineups = self.declare(|names| &mut names.lineups, gathered.take("lineups"), PerPack);
        let actions = self.declare(|names| &mut names.actions, gathered.take("actions"), PerPack);
        let mut cards = self.declare(|names| &mut names.cards, gathered.take("cards"), PerPack);
        if let Some(extra) = cards.get(limits::CARDS) {
            let problem = Problem::new(format!("there are more than {} cards", limits::CARDS));
            self.mistakes.add(problem.at(extra.id.span));
            return None;
        }
        if let Some(extra) = cards.get(limits::CARD_STATS / stats.len().max(1)) {
            let message = format!(
                "there are too many cards for {} stats: the limit is {} for the cards times the stats",
                stats.len(),
                limits::CARD_STATS
            );
            self.mistakes.add(Problem::new(message).at(extra.id.span));
            return None;
        }

        let (count_patches, patches): (Vec<_>, Vec<_>) =
            gathered.take("patch").into_iter().partition(|patch| self.is_recount(patch));
        let (map_patches, card_patches): (Vec<_>, Vec<_>) =
            patches.into_iter().partition(|patch| self.patched_map(patch).is_some());
        let lineages = self.layer_cards(&mut cards, &card_patches, &gathered.overrides)?;
        forecast.traits(&cards)?;
        let formations = self.declare_formations(take(&mut gathered.formations));
        let traits = self.declare_traits(gathered, &cards)?;
        Some(Declared {
            maps,
            chosen_map,
            map_patches,
            count_patches,
            stats,
            zones,
            piles,
            dice,
            phases,
            windows,
            events,
            queries,
            kinds,
            factions,
            lineups,
            actions,
            cards,
            lineages,
            formations,
            traits,
        })
    }

    fn read_sections(
        &mut self,
        mut declared: Declared,
        gathered: &mut Gathered,
        game: &mut Fields<'_>,
    ) -> Option<()> {
        let default_lineups = self.read_players(game);
        self.patch_maps(&mut declared.maps, &declared.map_patches, &gathered.overrides);
        Forecast::new(self.meter).maps(&declared.maps)?;
        self.read_dice(&declared.dice);
        self.read_tags(&declared.kinds, gathered.own_kinds, &declared.factions, &declared.cards, game);
        self.read_maps(&declared.maps, declared.chosen_map, &declared.zones, &declared.traits)?;
        let stages = self.declare_stages(gathered.take("stages"));
        for scope in Scope::ALL {
            let mut section = gathered.take(&format!("counters.{}", scope.name()));
            if scope == Scope::Token {
                self.add_active_counter(&stages, &mut section);
            }
            let counters = self.declare(|names| &mut names.counters[scope as usize], section, Global);
            self.read_counters(scope, &counters);
        }
        let edges = self.declare(|names| &mut names.edges, gathered.take("edges"), Global);
        let figures = self.declare(|names| &mut names.cell_figures, gathered.take("counters.cell"), Global);
        self.read_ground(&edges, &figures);
        self.read_stats(&declared.stats, game);
        let prices = self.declare_prices(&declared.traits);
        self.read_formations(&declared.formations);
        self.read_flow(&declared.phases, &declared.windows, game);
        self.read_events(&declared.events);
        self.read_queries(&declared.queries);
        let copies_stack = game.read("copies_stack", Node::flag).unwrap_or(true);
        self.read_traits(&declared.traits, copies_stack)?;
        self.read_cards(&declared.cards, &declared.lineages, &declared.traits)?;
        self.add_hidden_cards(&declared.kinds);
        self.read_piles(&declared.piles);
        self.read_lineups(&declared.lineups);
        let recounts = self.read_recounts(&declared.count_patches, &gathered.overrides);
        self.field_lineups(&default_lineups, &recounts, game);
        self.read_stages(&stages);
        self.read_actions(&declared.actions)?;
        self.offer_pass_in_stages();
        self.check_lineups(game);
        let tables = self.declare(|names| &mut names.tables, gathered.take("tables"), PerPack);
        self.read_tables(&tables);
        self.find_purchases(&prices);
        let standing = self.declare(|names| &mut names.standing, gathered.take("standing"), PerPack);
        self.read_standing_rules(&standing, &gathered.overrides);
        self.read_afterwards(game);
        self.read_repetitions(game);
        self.read_guidance(&declared.traits, game);
        self.rules.push_blocked_by = game.read("push_blocked_by", |node| self.selector(node, &[]));
        self.rules.available = game.read("available", |node| self.choice_selector(node, &[]));
        self.unless_given_up()
    }
}
