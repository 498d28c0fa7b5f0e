//! Works out a script's constants, which are all that its top level may hold besides functions.

use super::errors::failure;
use super::sandbox::{self, LONGEST_ARRAY, LONGEST_STRING};
use super::source::Source;
use super::weigh::weight;
use crate::pack::Script;
use crate::text::{Problem, Result, Span};
use crate::work::cost;
use rhai::{AST, ASTFlags, ASTNode, Dynamic, Engine, EvalAltResult, Expr, Module, Position, Scope, Stmt};
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

/// The most items and bytes of text in the constants of all of a game's scripts.
const MOST_SIZE: usize = 1_000_000;

/// The most operations that working out one constant may take.
const MOST_OPERATIONS: u64 = 100_000;

/// The most work that all of a game's constants may take in copying one another.
const MOST_WORK: u64 = cost::COMMAND / 8;

/// What is left for the constants of a game's other scripts.
pub(super) struct Room {
    size: usize,
    work: Rc<Cell<u64>>,
    /// Set when a constant is refused for passing a limit.
    pub was_exceeded: bool,
    /// Made for the first script that has a constant.
    engine: OnceCell<Rc<Engine>>,
}

impl Default for Room {
    fn default() -> Self {
        Self {
            size: MOST_SIZE,
            work: Rc::new(Cell::new(MOST_WORK)),
            was_exceeded: false,
            engine: OnceCell::new(),
        }
    }
}

impl Room {
    fn exceeded(&mut self, name: &str, limit: &str) -> Problem {
        self.was_exceeded = true;
        Problem::new(format!("the constant `{name}` is too large: {limit}"))
            .hint("make it smaller, or work out what is needed in a function")
    }

    /// An engine that takes from this room the work of each use of an earlier constant.
    fn new_engine(&self) -> Engine {
        let mut engine = sandbox::engine();
        engine.set_max_variables(MOST_SIZE).set_max_operations(MOST_OPERATIONS);
        let work = Rc::clone(&self.work);
        #[expect(
            deprecated,
            reason = "Rhai marks what is not yet stable in this way, and its version is pinned"
        )]
        engine.on_var(move |name, _, context| {
            let copying = context.scope().get(name).map_or(0, |value| weight(value, true));
            match work.get().checked_sub(2 * copying) {
                Some(left) => work.set(left),
                None => return Err(EvalAltResult::ErrorTooManyOperations(Position::NONE).into()),
            }
            Ok(None)
        });
        engine
    }
}

/// The limit that an error is about, in words.
fn limit_passed(error: &EvalAltResult) -> Option<String> {
    match error {
        EvalAltResult::ErrorDataTooLarge(..) => {
            Some(format!("the limit is {LONGEST_STRING} bytes of words, or {LONGEST_ARRAY} items"))
        }
        EvalAltResult::ErrorTooManyOperations(_) => {
            Some("working it out passes the limit on work".to_owned())
        }
        _ => None,
    }
}

pub(super) struct Constant {
    pub name: String,
    pub span: Span,
    pub value: Dynamic,
}

fn size(value: &Dynamic) -> usize {
    if let Ok(items) = value.as_array_ref() {
        1 + items.iter().map(size).sum::<usize>()
    } else if let Ok(map) = value.as_map_ref() {
        1 + map.iter().map(|(key, item)| key.len() + size(item)).sum::<usize>()
    } else {
        1 + value.as_immutable_string_ref().map_or(0, |word| word.len())
    }
}

/// Where a statement loops or calls a function, if it does.
fn first_call(statement: &Stmt) -> Option<Position> {
    let mut found = None;
    statement.walk(&mut Vec::new(), &mut |path: &[ASTNode<'_>]| {
        match path.last() {
            Some(ASTNode::Expr(Expr::FnCall(call, at)) | ASTNode::Stmt(Stmt::FnCall(call, at)))
                if !call.is_operator_call() && call.name != "contains" && call.name != "type_of" =>
            {
                found = Some(*at);
            }
            Some(
                ASTNode::Expr(Expr::MethodCall(_, at))
                | ASTNode::Stmt(Stmt::While(_, at) | Stmt::Do(.., at) | Stmt::For(_, at)),
            ) => found = Some(*at),
            _ => {}
        }
        found.is_none()
    });
    found
}

fn outside_any_function(script: &Script) -> Problem {
    let text = script.source.text.trim();
    if text.ends_with(".rhai") && !text.contains(char::is_whitespace) {
        return Problem::new(format!("`script` holds the script itself, so the file {text} is not read"))
            .hint("leave `script` out, and give the file the id of its card or trait, with .rhai after it");
    }
    Problem::new("this is outside any function, so it would never run").hint(
        "put it in a `fn`; scripts keep no variables between calls, so anything to remember goes \
         in a counter",
    )
}

/// The constants in the order that they are written. What they need is taken from `room`.
pub(super) fn constants(
    script: &Script,
    source: &Source,
    ast: &AST,
    room: &mut Room,
) -> Result<Vec<Constant>> {
    let mut constants = Vec::new();
    if ast.statements().is_empty() {
        return Ok(constants);
    }
    let place =
        |problem: Problem, position: Position| source.place(script, problem, position).at(script.source.span);
    let engine = Rc::clone(room.engine.get_or_init(|| Rc::new(room.new_engine())));
    let mut scope = Scope::new();
    for statement in ast.statements() {
        let name = match statement {
            Stmt::Var(declaration, flags, _) if flags.contains(ASTFlags::CONSTANT) => &declaration.0,
            Stmt::Noop(_) | Stmt::Expr(_) | Stmt::Block(_) if statement.is_pure() => continue,
            _ => return Err(place(outside_any_function(script), statement.position())),
        };
        if let Some(position) = first_call(statement) {
            let problem =
                Problem::new("a constant is worked out before there is a game, so it cannot call or loop")
                    .hint("make it a function, such as `fn limit() { ... }`");
            return Err(place(problem, position));
        }
        let alone = AST::new([statement.clone()], Module::new());
        if let Err(error) = engine.run_ast_with_scope(&mut scope, &alone) {
            if let Some(limit) = limit_passed(error.unwrap_inner()) {
                return Err(place(room.exceeded(&name.name, &limit), name.pos));
            }
            let failed = failure(*error, name.pos);
            return Err(place(failed.problem, failed.position));
        }
        let value = scope.get(&name.name).cloned().unwrap_or_default();
        let Some(left) = room.size.checked_sub(size(&value)) else {
            let limit = format!("the limit for all of a game's constants is {MOST_SIZE} items and bytes");
            return Err(place(room.exceeded(&name.name, &limit), name.pos));
        };
        room.size = left;
        let span = source.span(script, name.pos).unwrap_or(script.source.span);
        constants.push(Constant { name: name.name.to_string(), span, value });
    }
    Ok(constants)
}
