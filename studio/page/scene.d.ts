// Made from workbench/src/table/messages by `UPDATE=1 cargo test`.

/**
 * So much of a counter.
 */
export type Amount = { name: string, value: number, };

export type Arrow = { from: string, to: string, };

/**
 * What a page may ask.
 */
export type Ask = { "ask": "run", line: string, } | { "ask": "play", words: Array<string>, } | { "ask": "stage", threads: Array<Array<string>>, } | { "ask": "prospect", words: Array<string>, } | { "ask": "card", word: string, } | { "ask": "handbook" } | { "ask": "pictures", wanted: Array<Picture>, } | { "ask": "note", text: string, moment: number | null,
/**
 * The seat that the host is writing for, as `p1`.
 */
seat?: string, } | { "ask": "past", moment: number, } | { "ask": "save" } | { "ask": "load", text: string, } | { "ask": "recover" } | { "ask": "design" } & DesignAsk | { "ask": "task", key: string, order: TaskOrder, } | { "ask": "progress", key: string, } | { "ask": "cancel", key: string, };

export type Board = { is_hex: boolean,
/**
 * Whether its hexes are flat-topped.
 */
is_flat: boolean, cells: Array<Cell>, grounds: Array<Ground>, edge_kinds: Array<EdgeKind>,
/**
 * Where in a cell the copies of a small glyph go.
 */
spots: Array<[number, number]>,
/**
 * What lies under the cells.
 */
picture: Picture | null, };

/**
 * A card, a token or a faction in full.
 */
export type Card = { name: string, sorts: string, text: string, rules: Array<string>, owner: number | null, picture: Picture | null, stats: Array<Stat>, traits: Array<Passage>,
/**
 * What is so of this token just now.
 */
notes: Array<Passage>,
/**
 * A faction's cards, or those that a card names.
 */
cards: Array<Named>,
/**
 * The other tokens on its cell, and those inside it, each with the word to ask for it by.
 */
neighbours: Array<Named>, };

export type CardGrid = { columns: Array<GridHeading>, rows: Array<GridRow>, traits: Array<TraitOffer>,
/**
 * The game, and then its packs.
 */
packs: Array<GridPack>, lists: Array<GridList>,
/**
 * The id and the name of each.
 */
factions: Array<[string, string]>, };

export type CardGroup = { heading: string, cards: Array<Named>, };

export type CardsAsk = { "do": "read" } | { "do": "set", card: string, key: string, typed: string, } | { "do": "picture", card: string, file: CarriedFile, } | { "do": "add", card: NewCard, } | { "do": "remove", card: string, } | { "do": "count", card: string, list: string, copies: number, } | { "do": "add_faction", name: string,
/**
 * The faction whose cards and line-up it starts with.
 */
copy_of: string | null, } | { "do": "try_start", faction: string | null, } | { "do": "field", seat: string, lineup: string, } | { "do": "recipes", card: string, } | { "do": "try_recipe", card: string, recipe: string, } | { "do": "add_recipe", card: string, recipe: string, };

export type CarriedFile = {
/**
 * With `/` between its folders.
 */
path: string, base64: string, };

export type Cell = { word: string,
/**
 * The two parts of its name.
 */
column: string, row: string, x: number, y: number,
/**
 * Which of the board's grounds it is.
 */
ground: number | null, };

/**
 * A figure that is set on a cell. A flag's value is empty.
 */
export type CellFigure = { cell: string, name: string, value: string, owner: number | null, };

export type Chapter = { heading: string, passages: Array<Passage>,
/**
 * Whether a newcomer can do without it.
 */
is_detail: boolean, };

export type Clock = { mode: ClockMode, now: number, speed: number, };

export type ClockMode = "stepped" | "paused" | "running";

export type CommandReply = { value: unknown, text: string, };

export type DesignAsk = { "panel": "undo" } | { "panel": "redo" } | { "panel": "lab" } & LabAsk | { "panel": "repl" } & ReplAsk | { "panel": "files" } & FilesAsk | { "panel": "cards" } & CardsAsk | { "panel": "map" } & MapAsk;

export type Die = { die: string, result: string, };

/**
 * One of the board's kinds of edge, between two cells.
 */
export type Edge = { kind: number, from: string, to: string, };

export type EdgeKind = { name: string, colour: string | null, is_crossing: boolean, };

export type EditorWord = { text: string, used_as: EditorWordUse,
/**
 * What sort of thing it is, or its form.
 */
detail: string, help: string, };

/**
 * Where a word can stand.
 */
export type EditorWordUse = "name" | "section" | "key" | "script" | "property" | "hook" | "command";

/**
 * A token's card, as far as the viewer knows it.
 */
export type Face = { id: number, word: string, card: string | null, name: string, symbol: string, art: Picture | null, owner: number | null, };

export type FigureSort = "number" | "flag" | "player";

export type FilesAsk = { "do": "read", path: string | null, } | { "do": "write", path: string, base: string, text: string, continues: boolean, } | { "do": "create", path: string, text: string, } | { "do": "rename", path: string, to: string, } | { "do": "delete", path: string, } | { "do": "words" };

export type Formation = { name: string, owner: number, cells: Array<string>, };

export type FormationEntry = { id: string, name: string,
/**
 * The cards and traits that it is for.
 */
uses: Array<Passage>, };

export type FormationKey = { symbol: string,
/**
 * With its role, if it has one.
 */
selector: string, };

/**
 * A cell that matters, placed as the cells of a board are.
 */
export type FormationMark = { x: number, y: number, symbol: string, };

export type FormationMatch = { owner: number, cells: Array<string>, };

export type FormationPicture = {
/**
 * What comes between its name and its brace, such as `rotated mirrored`.
 */
turning: string, marks: Array<FormationMark>, keys: Array<FormationKey>, };

export type FormationTrial = {
/**
 * What would follow its name in a file.
 */
text: string,
/**
 * Why it cannot be matched.
 */
mistake: string | null,
/**
 * How many matches each player has.
 */
counts: Array<number>, matches: Array<FormationMatch>, };

/**
 * The tests of the open game and its packs, as the task `test` takes them.
 */
export type GameTests = {
/**
 * Where a new one belongs.
 */
folder: string, paths: Array<string>,
/**
 * Those that are built in, with their packs. A task finds them on no disk.
 */
files: Array<CarriedFile>, };

/**
 * SVG path data, for a cell that is 100 across.
 */
export type Glyph = { solid: string, lines: string, is_repeated: boolean, };

export type GridHeading = { key: string, title: string, text: string, is_stat: boolean, is_number: boolean,
/**
 * The kinds of card that have it, unless all may.
 */
kinds: Array<string>,
/**
 * What it usually holds, where the game lists that.
 */
choices: Array<string>, };

/**
 * A line-up, a pile or a faction's army.
 */
export type GridList = { id: string, name: string, is_in_play: boolean,
/**
 * The id of each copy.
 */
cards: Array<string>, };

export type GridPack = { name: string,
/**
 * The first faction that it declares.
 */
faction: string | null, };

export type GridRow = { id: string, pack: number,
/**
 * One for each column.
 */
cells: Array<string>, traits: Array<HeldTrait>, file: string,
/**
 * Of a sheet, the row.
 */
line: number, is_in_a_sheet: boolean, };

export type Ground = { names: Array<string>, text: string, colour: string, owner: number | null, glyph: Glyph | null, picture: Picture | null, };

/**
 * All that a player can read about a game.
 */
export type Handbook = { text: string, victories: Array<Passage>,
/**
 * What the number on a token is.
 */
badge: string | null, chapters: Array<Chapter>, cards: Array<CardGroup>, traits: Array<Passage>, formations: Array<FormationEntry>,
/**
 * Each has its id as its name.
 */
rules: Array<Passage>, };

export type HeldTrait = { id: string,
/**
 * One for each of the trait's own values.
 */
values: Array<string>, };

export type Holdings = { progress: Array<Progress>, counters: Array<Amount>, effects: Array<string>, piles: Array<Pile>, };

/**
 * What only the host is sent.
 */
export type HostTools = { links: Array<Link>,
/**
 * The cards that can be placed.
 */
cards: Array<Named>, can_redo: boolean, can_recover: boolean, look: string, allows_takebacks: boolean,
/**
 * How long a bot takes over an action.
 */
pace: number,
/**
 * What the links' paths follow, if not the page's own address.
 */
base: string | null, reach: Reach,
/**
 * The game and its extras, as the words that a task takes.
 */
opening: Array<string>,
/**
 * Whether the game goes on under a save's rules, which `reload` exchanges for those of the files.
 */
has_saved_rules: boolean,
/**
 * The titles of the edits that can be undone and redone next.
 */
undo_edit: string | null, redo_edit: string | null, };

export type LabAsk = { "do": "choices" } | { "do": "differences", since: LabVersion, } | { "do": "snapshot", of: LabVersion, } | { "do": "rivals", faction: string, since: LabVersion | null, } | { "do": "changed_cards", since: LabVersion, } | { "do": "keep_weights", file: CarriedFile, };

/**
 * A version of the open game.
 */
export type LabVersion = { "version": "present" } | { "version": "opened" } | { "version": "original" } | { "version": "saved", file: CarriedFile, };

export type Label = { cell: string, text: string, };

export type Lacking = { card: string, label: string, cost: Array<Amount>, refusal: string, };

export type Link = { id: string, name: string, path: string, };

export type ListedText = { path: string, group: string,
/**
 * A file in a zip can only be read.
 */
is_zipped: boolean, };

export type LogLine = { text: string, weight: Weight, };

export type LookupRow = { label: string, entries: Array<string>, };

export type LookupTable = { name: string, text: string,
/**
 * What stands above the rows' labels.
 */
corner: string,
/**
 * Empty if each row has just one entry.
 */
columns: Array<string>, rows: Array<LookupRow>, };

export type MapAsk = { "do": "read" } | { "do": "paint", brush: MapBrush, mode: PaintMode, cells: Array<string>, } | { "do": "paint_edges", kind: string, pairs: Array<[string, string]>, is_erasing: boolean, } | { "do": "paint_figure", figure: string, value: string | null, cells: Array<string>, } | { "do": "add_zone", name: string, colour: string, } | { "do": "try_formation", picture: FormationPicture, } | { "do": "add_formation", name: string, picture: FormationPicture, } | { "do": "redraw_formation", name: string, picture: FormationPicture, };

export type MapBrush = { "of": "zone", id: string, owner: number | null, } | { "of": "piece", id: string, owner: number | null, facing: string | null, } | { "of": "place", owner: number, facing: string | null, };

export type MapCard = { id: string, name: string, };

export type MapEdgeKind = { id: string, name: string, colour: string | null, is_crossing: boolean, between: Array<[string, string]>, };

export type MapFigure = { id: string, name: string, holds: FigureSort,
/**
 * Each cell that starts with an unusual value, and that: a number, `true`, `false`, `p1` or `none`.
 */
cells: Array<[string, string]>, };

export type MapFormation = { id: string, picture: FormationPicture, };

export type MapPalette = { name: string, has_map: boolean, zones: Array<MapZone>, edge_kinds: Array<MapEdgeKind>, figures: Array<MapFigure>,
/**
 * Those that can stand on the board.
 */
cards: Array<MapCard>, pieces: Array<MapPiece>, places: Array<MapPlace>,
/**
 * Whether the game stands line-ups on the map.
 */
takes_lineups: boolean,
/**
 * The ways that a piece can face.
 */
facings: Array<string>,
/**
 * Whether some line-up stands in the place of pieces that the map has.
 */
has_lineups: boolean,
/**
 * Those that are pictures.
 */
formations: Array<MapFormation>, };

export type MapPiece = { card: string, name: string, symbol: string, has_picture: boolean, owner: number | null, cell: string, facing: string | null, };

export type MapPlace = { owner: number, cell: string, facing: string | null, };

export type MapZone = { id: string, name: string, cells: Array<string>,
/**
 * The first player who has a part of it.
 */
owner: number | null, };

/**
 * What is drawn over the board to show what has happened, or what is about to.
 */
export type Marks = {
/**
 * Each is the cells that a token passed through, from where it stood.
 */
routes: Array<Array<string>>,
/**
 * The other cells that are concerned.
 */
cells: Array<string>,
/**
 * Where tokens were destroyed.
 */
fallen: Array<string>, arrows: Array<Arrow>, labels: Array<Label>, };

export type Named = { id: string, name: string, };

export type NewCard = { name: string,
/**
 * The number of the pack that it goes in. The game's own is 0.
 */
pack: number, kind: string, faction: string | null,
/**
 * The card that it starts from, whose kind it has.
 */
copy_of: string | null, };

export type Note = { by: string, moment: number, text: string, };

export type Notice = { text: string, is_bad: boolean,
/**
 * Whether a game was taken up whose files no longer load.
 */
needs_mending: boolean, };

/**
 * A word that may come next, and what it stands for.
 */
export type Offer = { sort: Sort, word: string, label: string,
/**
 * Whether it is sure to finish the action, with nothing optional left.
 */
is_last: boolean,
/**
 * Whether a click on a cell picks it.
 */
is_on_board: boolean,
/**
 * For a token that is under or inside another, the cell where it is.
 */
beneath: string | null,
/**
 * The tokens that it stands for. Any copy of a card in one pile will do.
 */
tokens: Array<number>,
/**
 * The id of its card.
 */
card: string | null,
/**
 * What to ask for in order to read about it.
 */
reading: string | null, cost: Array<Amount>, };

export type Outcome = {
/**
 * The token that it befalls, of whose outcomes just one happens. Empty for anything else.
 */
group: string, chance: number, text: string, };

export type PaintMode = "replace" | "add" | "erase";

/**
 * Some text, and the words that it opens with.
 */
export type Passage = { name: string, text: string, rules: Array<string>, };

/**
 * Something that the table can be asked to draw. Each name is an id.
 */
export type Picture = { "of": "face", "name": string } | { "of": "art", "name": string } | { "of": "formation", "name": string } | { "of": "zone", "name": string } | { "of": "map" };

/**
 * A token on the board.
 */
export type Piece = { cells: Array<string>, layer: number,
/**
 * How many of its stack are above it.
 */
tier: number, stack_size: number, badge: number | null,
/**
 * How much has been taken off its badge, or would have been if it had one.
 */
lost: number | null, facing: string | null, is_face_down: boolean,
/**
 * Whether it is this token's turn.
 */
is_active: boolean,
/**
 * Whether its side is all there is to tell, as for the stones of a game that has nothing else.
 */
is_plain: boolean, holds: Array<Face>, effects: Array<string>, id: number, word: string, card: string | null, name: string, symbol: string, art: Picture | null, owner: number | null, };

export type Pile = { name: string, is_hand: boolean,
/**
 * Whether a card that is offered by name is likely to be meant as one of these.
 */
is_at_hand: boolean, cards: Array<Face>, };

export type Player = { id: string, name: string, colour: string | null, team: number, bot: string | null, is_to_act: boolean, is_out: boolean, progress: Array<Progress>, counters: Array<Amount>, effects: Array<string>, piles: Array<Pile>, };

/**
 * How near a victory is.
 */
export type Progress = { name: string, count: number, goal: number | null,
/**
 * Those of what it counts, if that is on the board.
 */
cells: Array<string>, };

/**
 * What would come of a whole action.
 */
export type Prospect = { marks: Marks,
/**
 * What happens however the dice fall.
 */
certain: Array<string>,
/**
 * What else may, a group at a time.
 */
chances: Array<Outcome>,
/**
 * Whether the chances come from trial rolls.
 */
is_estimate: boolean,
/**
 * What was supposed, as the start of a sentence.
 */
proviso: string, };

export type Question = { player: number, text: string, };

/**
 * From where a table's links work.
 */
export type Reach = "this_machine" | "network" | "public";

export type RecipeOffer = { id: string, title: string, group: string, text: string,
/**
 * The id of the game that it was written for.
 */
game: string, game_name: string,
/**
 * Whether it gives a card an ability. Otherwise it adds a rule or a card to the game.
 */
is_for_a_card: boolean, };

export type ReplAsk = { "do": "complete", text: string, } | { "do": "tests" };

/**
 * Everything that one role's page shows.
 */
export type Scene = { game: string, name: string,
/**
 * Changes with the rules, and so with the handbook and the pictures.
 */
edition: number,
/**
 * The seat whose view this is.
 */
you: number | null,
/**
 * The seat that the viewer plays. A host who is the only person at the table plays that seat.
 */
seat: number | null, viewer: string, has_secrets: boolean,
/**
 * Tells this position from every other.
 */
stamp: number,
/**
 * How many commands led here, and how many positions the game has had.
 */
moment: number, moments: number, time: number, standing: string,
/**
 * What the open window asks, and whom.
 */
question: Question | null,
/**
 * What the game says of the present phase.
 */
advice: string, actions_left: number | null, is_over: boolean, board: Board,
/**
 * The cells that the viewer should have nearest to them.
 */
own_side: Array<string>, edges: Array<Edge>, figures: Array<CellFigure>, pieces: Array<Piece>,
/**
 * The last action that touched the board.
 */
last: Marks,
/**
 * The other moves and losses since the viewer's own last action.
 */
earlier: Marks,
/**
 * The targets that have been named, and whom the open window is about.
 */
pending: Marks, players: Array<Player>, shared: Holdings, timers: Array<Timer>, formations: Array<Formation>, tables: Array<LookupTable>,
/**
 * The lines of each of the latest commands.
 */
log: Array<Told>,
/**
 * What matters most of the viewer's own last action, and of all since.
 */
recap: Array<LogLine>,
/**
 * Those of the latest command.
 */
dice: Array<Die>, notes: Array<Note>,
/**
 * A thread for each action of the phase or window, whether or not it can be begun.
 */
stage: Array<Thread>, clock: Clock | null, paused_by: string | null,
/**
 * Whether this is a seat or the host, who may pause and write notes.
 */
takes_part: boolean, may_take_back: boolean,
/**
 * The seat that has just taken a move back.
 */
taken_back_by: number | null, notice: Notice | null, host: HostTools | null, };

export type Sort = "action" | "keyword" | "token" | "cell" | "card" | "player" | "timer" | "direction" | "number" | "word";

export type Stat = { name: string, value: string,
/**
 * What the game says of the stat.
 */
text: string, rules: Array<string>,
/**
 * Whether the value is a drawing of cells, with `/` between its rows.
 */
is_pattern: boolean,
/**
 * How it comes about, if not straight from the card.
 */
steps: Array<Step>, };

export type Step = { change: string, source: string, rules: Array<string>, counts: boolean, };

/**
 * What the open game lets a designer choose for a batch or a print.
 */
export type TaskChoices = {
/**
 * Why bots cannot play it, if they cannot.
 */
unplayable: string | null, has_original: boolean,
/**
 * Whether that original is a built-in game of another name.
 */
is_a_copy: boolean, has_packs: boolean, has_map: boolean,
/**
 * The id and the name of each.
 */
factions: Array<[string, string]>,
/**
 * Whether factions are taken up in play, so that a faction's score is not just a seat's.
 */
factions_are_chosen: boolean,
/**
 * The line-ups, and the piles that start with cards.
 */
decks: Array<string>, };

export type TaskOrder = {
/**
 * What would follow `sandtable` on a command line.
 */
words: Array<string>,
/**
 * Files that this task alone finds among the others.
 */
files: Array<CarriedFile>,
/**
 * If it writes several files, they come back as one zip of this name.
 */
zip_as?: string, };

/**
 * How far a task has got.
 */
export type TaskProgress = { done: number,
/**
 * 0 until the task has something to count.
 */
total: number,
/**
 * What is counted, such as "games".
 */
what: string, };

export type TaskResult = { passed: boolean, text: string,
/**
 * What `--json` would give.
 */
value: any,
/**
 * Its warnings.
 */
notes: Array<string>,
/**
 * What it wrote.
 */
files: Array<CarriedFile>, };

export type TextListing = { files: Array<ListedText>,
/**
 * Those that a new file may go in.
 */
folders: Array<string>, problems: Array<TextProblem>,
/**
 * Nothing if the file that was asked for is not there, or cannot be read.
 */
text: string | null, };

export type TextPlace = { path: string,
/**
 * Counted from 1.
 */
line: number,
/**
 * From the start of the line, in units of UTF-16.
 */
from: number, to: number, };

export type TextProblem = { is_warning: boolean,
/**
 * With its hint and its other places, each on a line of its own.
 */
message: string, place: TextPlace | null, };

export type TextWritten = {
/**
 * False if the file was no longer what the edit began from.
 */
is_written: boolean,
/**
 * What the file now holds.
 */
text: string, };

/**
 * The beginning of an action.
 */
export type Thread = { words: Array<string>,
/**
 * What its button says.
 */
name: string,
/**
 * What the next choice is, as a sentence.
 */
asks: string, text: string, rules: Array<string>, next: Array<Offer>,
/**
 * How many more words a choice of several needs, if that is settled.
 */
missing: number | null,
/**
 * The cards that could come next, but for their price or a later choice.
 */
lacking: Array<Lacking>,
/**
 * The sorts of thing that the next choice could be of, even if none is on offer.
 */
wants: Array<Sort>,
/**
 * What it costs so far.
 */
cost: Array<Amount>, is_whole: boolean,
/**
 * Whether it only ends the phase, or passes.
 */
is_idle: boolean,
/**
 * Whether more members could join a group that is already whole.
 */
is_open_ended: boolean,
/**
 * Whether it begins with a token, or takes only one click.
 */
is_direct: boolean,
/**
 * Why it is refused, if it is not whole and nothing can follow it.
 */
refusal: string | null,
/**
 * Whether that is only for want of a later choice.
 */
is_near: boolean, };

export type Timer = { name: string, owner: number | null, length: number, ends: number | null, piece: number | null, };

/**
 * What one command did.
 */
export type Told = {
/**
 * How many commands had been played after it.
 */
moment: number, lines: Array<LogLine>, };

export type TraitOffer = { id: string, name: string, text: string, pack: number,
/**
 * Its own values, each with its default.
 */
values: Array<[string, string]>, };

/**
 * What a page is sent unasked.
 */
export type Update = { "scene": Scene } | { "broken": string };

/**
 * How much a line of the log matters, from the least up.
 */
export type Weight = "heading" | "roll" | "routine" | "notable" | "loss";
