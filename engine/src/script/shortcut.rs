//! Pieces of script that only read a property or pass values on, which are not worth a call of Rhai.

use super::api::Property;
use super::globals::find_global;
use crate::pack::Lookup;
use crate::play::Reader;
use crate::state::{FunctionId, Value};
use rhai::{AST, ASTFlags, ASTNode, Expr, FnCallExpr, Stmt};
use smallvec::SmallVec;

/// What such a piece does.
pub(super) enum Shortcut {
    Gives(Operand),
    /// `script::function(some, operands)`.
    Calls(FunctionId, Vec<Operand>),
}

pub(super) enum Operand {
    Fixed(Value),
    /// One of the piece's own values, by position.
    Given(usize),
    Property(Box<Operand>, Box<Property>),
    Not(Box<Operand>),
    /// A comparison of two numbers.
    Compare(Box<[Operand; 2]>, fn(&i64, &i64) -> bool),
}

impl Shortcut {
    pub fn of(ast: &AST, lookup: Lookup<'_>) -> Option<Shortcut> {
        let function = ast.iter_fn_def().find(|function| function.name == "inline")?;
        let recogniser = Recogniser { parameters: &function.params, lookup };
        let mut statements = 0;
        let mut found = None;
        ast.walk(&mut |path: &[ASTNode<'_>]| {
            if let [ASTNode::Stmt(statement)] = path {
                statements += 1;
                found = recogniser.statement(statement);
            }
            true
        });
        if statements == 1 { found } else { None }
    }
}

/// Finds the shortcut in a syntax tree.
struct Recogniser<'a> {
    parameters: &'a [rhai::ImmutableString],
    lookup: Lookup<'a>,
}

impl Recogniser<'_> {
    fn statement(&self, statement: &Stmt) -> Option<Shortcut> {
        match statement {
            Stmt::FnCall(call, _) => self.call(call),
            Stmt::Expr(expr) => match &**expr {
                Expr::FnCall(call, _) => self.call(call),
                other => self.operand(other).map(Shortcut::Gives),
            },
            _ => None,
        }
    }

    fn call(&self, call: &FnCallExpr) -> Option<Shortcut> {
        if !call.is_qualified() {
            return self.operator(call).map(Shortcut::Gives);
        }
        let name = format!("{}::{}", call.namespace.root(), call.name);
        let operands = call.args.iter().map(|argument| self.operand(argument)).collect::<Option<_>>()?;
        Some(Shortcut::Calls(self.lookup.function(0, &name, call.args.len()).ok()?, operands))
    }

    fn operator(&self, call: &FnCallExpr) -> Option<Operand> {
        let compare: fn(&i64, &i64) -> bool = match (call.name.as_str(), &call.args[..]) {
            ("!", [only]) => return Some(Operand::Not(Box::new(self.operand(only)?))),
            ("<", [_, _]) => i64::lt,
            ("<=", [_, _]) => i64::le,
            (">", [_, _]) => i64::gt,
            (">=", [_, _]) => i64::ge,
            _ => return None,
        };
        Some(Operand::Compare(
            Box::new([self.operand(&call.args[0])?, self.operand(&call.args[1])?]),
            compare,
        ))
    }

    fn operand(&self, expr: &Expr) -> Option<Operand> {
        Some(match expr {
            Expr::BoolConstant(flag, _) => Operand::Fixed((*flag).into()),
            Expr::IntegerConstant(number, _) => Operand::Fixed((*number).into()),
            Expr::StringConstant(word, _) => Operand::Fixed(Value::word(word)),
            Expr::Variable(variable, ..) if variable.2.is_empty() => {
                match self.parameters.iter().rposition(|name| *name == variable.1) {
                    Some(position) => Operand::Given(position),
                    None => Operand::Fixed(find_global(&variable.1)?.value.clone()),
                }
            }
            Expr::Dot(dot, flags, _) if !flags.contains(ASTFlags::NEGATED) => {
                let Expr::Property(names, _) = &dot.rhs else { return None };
                let property = Property::named(self.lookup.rules, &names.2);
                Operand::Property(Box::new(self.operand(&dot.lhs)?), Box::new(property))
            }
            Expr::FnCall(call, _) => self.operator(call)?,
            _ => return None,
        })
    }
}

impl Operand {
    /// The value, or `None` if anything is amiss. Rhai then runs the piece, and says what and where.
    pub fn value(&self, reader: &mut Reader<'_>, given: &[&Value]) -> Option<Value> {
        Some(match self {
            Operand::Fixed(value) => value.clone(),
            Operand::Given(position) => (*given.get(*position)?).clone(),
            Operand::Property(subject, property) => {
                let subject = subject.value(reader, given)?;
                property.find(reader, &subject)?.ok()?
            }
            Operand::Not(operand) => match operand.value(reader, given)? {
                Value::Flag(flag) => Value::Flag(!flag),
                _ => return None,
            },
            Operand::Compare(both, compare) => {
                match (both[0].value(reader, given)?, both[1].value(reader, given)?) {
                    (Value::Number(left), Value::Number(right)) => compare(&left, &right).into(),
                    _ => return None,
                }
            }
        })
    }

    pub fn values(
        operands: &[Operand],
        reader: &mut Reader<'_>,
        given: &[&Value],
    ) -> Option<SmallVec<[Value; 4]>> {
        let mut values = SmallVec::new();
        for operand in operands {
            values.push(operand.value(reader, given)?);
        }
        Some(values)
    }
}
