//! Turns the files of a game and its packs into checked, immutable [`Rules`].
//!
//! Each of these uses only those before it:
//!
//! 1. `limits`, `words` and `bundle`: what may be loaded.
//! 2. `model` and `rules`: what has been loaded.
//! 3. `lookup`, `ground_words` and `vocabulary`: finding things in it by name. `facts` and `selector_doubts`:
//!    its selectors that can never fit.
//! 4. `source`: the files, parsed and sorted into sections. `forecast`: the least that reading them will
//!    cost.
//! 5. `loader`: the state of a load, and what the readers of all sections need.
//! 6. `sections`: a reader for each sort of section.
//! 7. `load`: the order in which they run. `outline`: the few that run before a game's own sheets are read.

mod bundle;
mod facts;
mod forecast;
mod ground_words;
pub mod limits;
mod load;
mod loader;
mod lookup;
mod model;
mod outline;
mod rules;
mod sections;
mod selector_doubts;
mod source;
mod vocabulary;
mod words;

pub use bundle::{Bundle, Edition, Pack, WEIGHTS_FILE, is_library, is_weights};
pub use load::{Loaded, load};
pub use lookup::Lookup;
pub(crate) use model::HookMask;
pub use model::{
    About, Action, Amount, Attachment, Audience, Base, Capture, Card, Catalogue, Change, Choice, Condition,
    Consequence, Conventions, Cost, Count, Counter, CounterType, Event, Function, GameOption, Gap, Ground,
    Hook, HookBody, Kind, Limit, Lineup, Listening, Map, MapToken, Phase, Pick, Pile, Player, Printing,
    Purchase, Query, Reason, Script, ScriptReader, Sieve, Signature, Source, StandingRule, Stat, StatHook,
    StatType, Stuck, Template, Test, Topic, Trait, Window, Wording, Zone, built_in, rgb,
};
pub use model::{AfterCondition, AfterTest, Afterwards, Repetitions};
pub use model::{Army, CardList};
pub use model::{CardSize, millimetres};
pub use model::{Covers, Label, Odds, StageRules, Table, Takers, TurnOrder, Until};
pub use model::{EdgeKind, ListOf, Sheet, Texture};
pub use model::{Guidance, OwnSide, Progress};
pub use model::{WrittenDrawing, WrittenList, WrittenMap};
pub(crate) use outline::{is_taken_on_cards, outline};
pub use rules::Rules;
pub use sections::is_selector_word;
pub use source::SECTIONS;
pub use words::{first_character, printable, printable_lines, whole_number};
