//! One thread's means of running scripts. Rhai is started only when something needs it.

use super::bind;
use super::caller::{Caller, Selectors, Services};
use super::convert::{from_script, to_script};
use super::errors::failure;
use super::interpreter::{CompiledScript, Entry, Interpreter};
use crate::pack::{Rules, Script};
use crate::play::{Access, use_cost};
use crate::state::Value;
use crate::text::{PackId, Result, Text};
use crate::work::{Meter, cost};
use rhai::{Dynamic, Position};
use rustc_hash::FxHashMap;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

/// The function that [`Machine::ask_rhai`] wraps an operation in.
const OPERATION: &str = "operation";

/// The names of the values after `this` in such an operation.
pub(super) const OPERANDS: [&str; 4] = ["a", "b", "c", "d"];

/// An operation's text, and the pack that it was for.
type OperationKey = (String, Option<PackId>);

pub(super) struct Machine {
    pub services: Services,
    interpreter: OnceCell<Interpreter>,
    operations: RefCell<FxHashMap<OperationKey, Rc<CompiledScript>>>,
}

impl Machine {
    pub fn new(meter: Meter) -> Self {
        let services = Services {
            meter: Rc::new(meter),
            reads: Cell::new(0),
            selectors: Selectors::default(),
            depth: Cell::new(0),
        };
        Self { services, interpreter: OnceCell::new(), operations: RefCell::default() }
    }

    pub fn interpreter(&self, rules: &Rules) -> &Interpreter {
        self.interpreter.get_or_init(|| bind::interpreter(rules, Rc::clone(&self.services.meter)))
    }

    /// Has Rhai do one operation, such as `this + a`, and leaves `this` as that does. The fast path asks this
    /// of whatever is rare or wrong, so that its result or its message is Rhai's own.
    pub fn ask_rhai(
        &self,
        access: &mut Access<'_>,
        caller: Caller,
        code: &str,
        this: &mut Value,
        operands: &[&Value],
    ) -> Result<Value> {
        // Each value is made into one of Rhai's, and `this` is made back.
        let converting = 2 * use_cost(this) + operands.iter().map(|&operand| use_cost(operand)).sum::<u64>();
        self.services.meter.spend(6 * cost::STEP + converting)?;
        let compiled = self.operation(access.rules(), caller, code, operands.len())?;
        let mut values = vec![to_script(std::mem::take(this))];
        values.extend(operands.iter().map(|&operand| to_script(operand.clone())));
        let mut borrowed: Vec<&mut Dynamic> = values.iter_mut().collect();
        let entry = Entry { name: OPERATION, is_method: true, values: &mut borrowed };
        let result = self.interpreter(access.rules()).enter(access, &self.services, &compiled, entry);
        self.services.meter.unless_stopped()?;
        let result = result.map_err(|error| failure(*error, Position::NONE).problem)?;
        *this = from_script(values.swap_remove(0))?;
        from_script(result)
    }

    fn operation(
        &self,
        rules: &Rules,
        caller: Caller,
        code: &str,
        operands: usize,
    ) -> Result<Rc<CompiledScript>> {
        let before = format!("fn {OPERATION}({}) {{ ", OPERANDS[..operands].join(", "));
        let key = (format!("{before}{code}"), caller.pack);
        if let Some(compiled) = self.operations.borrow().get(&key) {
            return Ok(Rc::clone(compiled));
        }
        let script =
            Script { source: Text::typed(code), before, after: "\n}", pack: PackId(0), functions: vec![] };
        let compiled = Rc::new(self.interpreter(rules).compile(rules, &script, caller)?);
        self.operations.borrow_mut().insert(key, Rc::clone(&compiled));
        Ok(compiled)
    }
}
