//! Lowers calls, chains such as `a.f(x)[i].g`, and changes to what a chain leads to.
//!
//! Rhai works out every argument and index of a chain, from left to right, before it follows the first link.
//! Dice depend on that order, so it is kept: those that take working out go into spare slots first.

use super::code::{
    Change, Code, Common, Each, Edit, InRange, ItemOf, LibraryCall, Method, NativeCall, PropertyOf, Question,
    Root, ScriptCall, Step, UnlessNothing,
};
use super::lower::{Lowering, Mention, quoted};
use crate::script::convert::is_handle;
use crate::script::library;
use crate::script::machine::OPERANDS;
use crate::script::tree::{Call, CallStyle, Callee, Kind, Node, Operator};
use crate::text::Span;
use crate::work::cost::OPERATION;

/// The functions of the library that give a value of ours, change nothing and call no function of the script.
const LOOKING: [&str; 17] = [
    "len",
    "is_empty",
    "contains",
    "index_of",
    "get",
    "keys",
    "values",
    "extract",
    "to_list",
    "abs",
    "sign",
    "min",
    "max",
    "is_odd",
    "is_even",
    "to_string",
    "print",
];

/// A link of a chain, with its arguments or index.
struct Link<'n> {
    node: &'n Node,
    given: Vec<Code>,
}

/// A chain taken apart.
struct Chain<'n> {
    /// What fills the spare slots.
    preparation: Vec<Code>,
    root: &'n Node,
    links: Vec<Link<'n>>,
}

/// What stands before a link, and what is inside its brackets. `None` if the node is no link.
fn split(node: &Node) -> Option<(&Node, &[Node])> {
    match &node.kind {
        Kind::Property { subject, .. } => Some((subject, &[])),
        Kind::Index { subject, index, .. } => Some((subject, std::slice::from_ref(index))),
        Kind::Call(call) if call.style != CallStyle::Function => call.arguments.split_first(),
        _ => None,
    }
}

fn is_optional(link: &Node) -> bool {
    match &link.kind {
        Kind::Property { is_optional, .. } | Kind::Index { is_optional, .. } => *is_optional,
        Kind::Call(call) => call.style == CallStyle::OptionalMethod,
        _ => false,
    }
}

fn changes_its_subject(node: &Node) -> bool {
    let Kind::Call(call @ Call { callee: Callee::Library, .. }) = &node.kind else { return false };
    library::CHANGING.contains(&&*call.name)
        || (call.arguments.len() == 1 && (call.name == "sort" || call.name == "dedup"))
}

fn method(call: &Call, arguments: Vec<Code>) -> Option<Method> {
    let common = match (&*call.name, arguments.len(), &call.callee) {
        ("contains", 1, Callee::Native(native)) => Some(Common::Contains(native)),
        ("len", 0, _) => Some(Common::Length),
        ("is_empty", 0, _) => Some(Common::IsEmpty),
        ("abs", 0, _) => Some(Common::Absolute),
        ("sign", 0, _) => Some(Common::Sign),
        ("min", 1, _) => Some(Common::Least),
        ("max", 1, _) => Some(Common::Most),
        ("push", 1, _) => Some(Common::Push),
        ("pop", 0, _) => Some(Common::Pop),
        ("shift", 0, _) => Some(Common::Shift),
        _ => None,
    };
    let operands = OPERANDS.get(..arguments.len())?.join(", ");
    let written = match call.style {
        CallStyle::Function if arguments.is_empty() => format!("{}(this)", call.name),
        CallStyle::Function => format!("{}(this, {operands})", call.name),
        _ => format!("this.{}({operands})", call.name),
    };
    Some(Method { common, written, arguments })
}

fn prepared(mut preparation: Vec<Code>, last: Code) -> Code {
    if preparation.is_empty() {
        return last;
    }
    preparation.push(last);
    Code::Block(preparation)
}

impl Lowering<'_> {
    /// `may_be_absent` is for a chain that stands before `??`.
    pub fn chain(&mut self, node: &Node, may_be_absent: bool) -> Option<Code> {
        if let Kind::Call(call @ Call { style: CallStyle::Function, .. }) = &node.kind {
            return self.function_call(node, call);
        }
        let mut starts = Vec::new();
        let Chain { preparation, root, mut links } = self.take_apart(node, &mut starts)?;
        starts.push(self.mentions.len());
        let change = links.iter().position(|link| changes_its_subject(link.node));
        let start = match change {
            Some(position)
                if links[..position].iter().all(|link| !matches!(link.node.kind, Kind::Call(_))) =>
            {
                let mut path: Vec<Link<'_>> = links.drain(..=position).collect();
                let Link { node: last, given } = path.pop()?;
                let Kind::Call(call @ Call { style: CallStyle::Method, .. }) = &last.kind else {
                    return None;
                };
                self.change(vec![], root, path, Edit::Call(method(call, given)?), last.span)?
            }
            Some(_) => return None,
            None => self.code(root)?,
        };
        let code = self.follow(start, &mut links.into_iter(), may_be_absent)?;
        if self.interfere(&starts) { None } else { Some(prepared(preparation, code)) }
    }

    /// `starts` is given where the mentions of each argument begin.
    fn take_apart<'n>(&mut self, whole: &'n Node, starts: &mut Vec<usize>) -> Option<Chain<'n>> {
        let mut root = whole;
        let mut nodes = Vec::new();
        while let Some((subject, inside)) = split(root) {
            nodes.push((root, inside));
            self.cost += OPERATION / 2;
            root = subject;
        }
        // With nothing to do before its one link, a chain is in the right order as it is.
        let is_in_order = nodes.len() == 1
            && matches!(root.kind, Kind::Variable(_) | Kind::Constant { .. } | Kind::Literal(_))
            && !is_optional(whole)
            && !changes_its_subject(whole);
        let mut chain = Chain { preparation: vec![], root, links: vec![] };
        for (node, inside) in nodes.into_iter().rev() {
            let mut given = Vec::new();
            for argument in inside.iter().filter(|argument| !matches!(argument.kind, Kind::Closure { .. })) {
                starts.push(self.mentions.len());
                let code = self.code(argument)?;
                given.push(if is_in_order { code } else { self.in_a_slot(code, &mut chain.preparation) });
            }
            chain.links.push(Link { node, given });
        }
        Some(chain)
    }

    fn in_a_slot(&mut self, code: Code, preparation: &mut Vec<Code>) -> Code {
        if code.is_stored() {
            return code;
        }
        let slot = self.spare_slot();
        preparation.push(Code::Store(slot, Box::new(code)));
        Code::Slot(slot)
    }

    fn follow(
        &mut self,
        mut subject: Code,
        links: &mut std::vec::IntoIter<Link<'_>>,
        may_be_absent: bool,
    ) -> Option<Code> {
        while let Some(link) = links.next() {
            let ends_in_absence = may_be_absent && links.len() == 0;
            if is_optional(link.node) {
                let slot = self.spare_slot();
                let first = self.link(Code::Slot(slot), link, ends_in_absence)?;
                let rest = self.follow(first, links, may_be_absent)?;
                return Some(Code::UnlessNothing(Box::new(UnlessNothing { subject, slot, rest })));
            }
            subject = self.link(subject, link, ends_in_absence)?;
        }
        Some(subject)
    }

    fn link(
        &mut self,
        subject: Code,
        Link { node, mut given }: Link<'_>,
        may_be_absent: bool,
    ) -> Option<Code> {
        let span = node.span;
        match &node.kind {
            Kind::Property { property, .. } => Some(Code::Property(Box::new(PropertyOf {
                subject,
                property: property.clone(),
                may_be_absent,
                span,
            }))),
            Kind::Index { is_optional, .. } => {
                let may_be_absent = may_be_absent && !is_optional;
                Some(Code::Index(Box::new(ItemOf { subject, index: given.pop()?, may_be_absent, span })))
            }
            Kind::Call(call) if !matches!(call.callee, Callee::Own(_)) && !changes_its_subject(node) => {
                given.insert(0, subject);
                self.call(call, given, span)
            }
            _ => None,
        }
    }

    fn function_call(&mut self, node: &Node, call: &Call) -> Option<Code> {
        let span = node.span;
        if let [Node { kind: Kind::Range { from, to, is_inclusive }, .. }, number] = &call.arguments[..]
            && call.name == "contains"
            && matches!(call.callee, Callee::Native(_))
        {
            let first = self.mentions.len();
            let range = self.range(from, to, *is_inclusive, span)?;
            let second = self.mentions.len();
            let number = self.code(number)?;
            if self.interfere(&[first, second]) {
                return None;
            }
            return Some(Code::InRange(Box::new(InRange { range, number })));
        }
        if changes_its_subject(node) {
            // Rhai changes the first value where it is only if that is a plain variable.
            let (root @ Node { kind: Kind::Variable(_), .. }, rest) = call.arguments.split_first()? else {
                return None;
            };
            let first = self.mentions.len();
            let mut preparation = Vec::new();
            let given =
                self.operands(rest)?.into_iter().map(|code| self.in_a_slot(code, &mut preparation)).collect();
            let second = self.mentions.len();
            let change = self.change(preparation, root, vec![], Edit::Call(method(call, given)?), span)?;
            return if self.interfere(&[first, second]) { None } else { Some(change) };
        }
        let given = self.operands(
            call.arguments.iter().filter(|argument| !matches!(argument.kind, Kind::Closure { .. })),
        )?;
        self.call(call, given, span)
    }

    /// `given` holds all of its arguments but any closures.
    fn call(&mut self, call: &Call, mut given: Vec<Code>, span: Span) -> Option<Code> {
        if given.len() != call.arguments.len() {
            return self.each(call, given.pop()?, span);
        }
        match call.callee {
            Callee::Own(id) | Callee::Other(id) => {
                self.callees.push(id);
                let is_qualified = matches!(call.callee, Callee::Other(_));
                Some(Code::Call(Box::new(ScriptCall { id, is_qualified, arguments: given, span })))
            }
            // The library's `start` is for ranges, which are never values here.
            Callee::Native(native) if !library::has(&call.name, given.len()) || call.name == "start" => {
                Some(Code::Native(Box::new(NativeCall {
                    native,
                    quoted: quoted(&given, span),
                    arguments: given,
                    span,
                })))
            }
            Callee::Native(_) | Callee::Library if LOOKING.contains(&&*call.name) && !given.is_empty() => {
                let subject = given.remove(0);
                Some(Code::Library(Box::new(LibraryCall { subject, method: method(call, given)?, span })))
            }
            _ => None,
        }
    }

    fn each(&mut self, call: &Call, subject: Code, span: Span) -> Option<Code> {
        let [_, Node { kind: Kind::Closure { parameters, body }, .. }] = &call.arguments[..] else {
            return None;
        };
        let ([slot], Callee::Library) = (&parameters[..], &call.callee) else { return None };
        let question = Question::ALL.into_iter().find(|question| question.name() == call.name)?;
        self.closures += 1;
        let (body, cost) = self.repeated(|lowering| lowering.code(body))?;
        self.closures -= 1;
        Some(Code::Each(Box::new(Each { question, subject, slot: slot.0, body, cost, span })))
    }

    pub fn assignment(
        &mut self,
        target: &Node,
        operator: Option<Operator>,
        value: &Node,
        span: Span,
    ) -> Option<Code> {
        let mut starts = vec![self.mentions.len()];
        let value = self.code(value)?;
        if let (Kind::Variable(slot), None) = (&target.kind, operator)
            && !self.function.variables[slot.0].is_constant
        {
            self.mentions.push(Mention { slot: *slot, is_change: true });
            return Some(Code::Store(slot.0, Box::new(value)));
        }
        let Chain { preparation: indexes, root, mut links } = self.take_apart(target, &mut starts)?;
        let mut preparation = Vec::new();
        let has_work =
            !indexes.is_empty() || links.iter().flat_map(|link| &link.given).any(|index| !index.is_stored());
        let value = if has_work { self.in_a_slot(value, &mut preparation) } else { value };
        preparation.extend(indexes);
        for link in &mut links {
            link.given = link.given.drain(..).map(|index| self.in_a_slot(index, &mut preparation)).collect();
        }
        // The variable itself is changed last, whatever the rest reads of it.
        if self.interfere(&starts) {
            return None;
        }
        self.change(preparation, root, links, Edit::Assign(operator, value), span)
    }

    fn change(
        &mut self,
        preparation: Vec<Code>,
        root: &Node,
        links: Vec<Link<'_>>,
        edit: Edit,
        span: Span,
    ) -> Option<Code> {
        let root = match &root.kind {
            Kind::Variable(slot) if !self.function.variables[slot.0].is_constant => {
                self.mentions.push(Mention { slot: *slot, is_change: true });
                Root::Slot(slot.0)
            }
            Kind::Constant { value, .. } if is_handle(value) && !links.is_empty() => {
                Root::Fixed(self.code(root)?)
            }
            Kind::This if !links.is_empty() => Root::Fixed(self.code(root)?),
            _ => return None,
        };
        let mut path = Vec::with_capacity(links.len());
        for Link { node, mut given } in links {
            path.push(match &node.kind {
                Kind::Property { property, is_optional: false, .. } => {
                    Step::Property(property.clone(), node.span)
                }
                Kind::Index { is_optional: false, .. } => Step::Index(given.pop()?, node.span),
                _ => return None,
            });
        }
        Some(Code::Change(Box::new(Change { preparation, root, path, edit, span })))
    }
}
