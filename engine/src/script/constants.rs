//! Works out a script's constants, which are all that its top level may hold besides functions.

use super::errors::{failure, too_large};
use super::sandbox;
use super::source::Source;
use crate::pack::Script;
use crate::text::{Problem, Result, Span};
use rhai::{AST, ASTFlags, ASTNode, Dynamic, Expr, Module, Position, Scope, Stmt};

/// The most items and bytes of text in the constants of all of a game's scripts.
pub(super) const MOST_SIZE: usize = 1_000_000;

/// The most operations that working out one constant may take.
const MOST_OPERATIONS: u64 = 100_000;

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

/// The constants in the order that they are written. Their sizes are taken from `room`.
pub(super) fn constants(
    script: &Script,
    source: &Source,
    ast: &AST,
    room: &mut usize,
) -> Result<Vec<Constant>> {
    let mut constants = Vec::new();
    if ast.statements().is_empty() {
        return Ok(constants);
    }
    let place =
        |problem: Problem, position: Position| source.place(script, problem, position).at(script.source.span);
    let mut engine = sandbox::engine();
    engine.set_max_variables(MOST_SIZE).set_max_operations(MOST_OPERATIONS);
    let mut scope = Scope::new();
    for statement in ast.statements() {
        let name = match statement {
            Stmt::Var(declaration, flags, _) if flags.contains(ASTFlags::CONSTANT) => &declaration.0,
            Stmt::Noop(_) | Stmt::Expr(_) | Stmt::Block(_) if statement.is_pure() => continue,
            _ => {
                let problem = Problem::new("this is outside any function, so it would never run").hint(
                    "put it in a `fn`; scripts keep no variables between calls, so anything to remember goes \
                     in a counter",
                );
                return Err(place(problem, statement.position()));
            }
        };
        if let Some(position) = first_call(statement) {
            let problem =
                Problem::new("a constant is worked out before there is a game, so it cannot call or loop")
                    .hint("make it a function, such as `fn limit() { ... }`");
            return Err(place(problem, position));
        }
        let alone = AST::new([statement.clone()], Module::new());
        if let Err(error) = engine.run_ast_with_scope(&mut scope, &alone) {
            let failed = failure(*error, name.pos);
            return Err(place(failed.problem, failed.position));
        }
        let value = scope.get(&name.name).cloned().unwrap_or_default();
        *room = room.checked_sub(size(&value)).ok_or_else(|| place(too_large(), name.pos))?;
        let span = source.span(script, name.pos).unwrap_or(script.source.span);
        constants.push(Constant { name: name.name.to_string(), span, value });
    }
    Ok(constants)
}
