//! Merges a group of recursive functions into one that never calls itself.
//!
//! The members share their variables, so a call saves those that its caller still needs:
//!
//! ```text
//! group(member, parameters…)            a call, the Kth in the group
//!     base = stack_pointer                  compute the arguments
//!     goto the member's entry               push a frame: K, and the live variables
//! entry: the first member's statements      move the arguments into the parameters
//! entry: the second member's …              goto the callee's entry
//! exit:                                 resume K:
//!     if stack_pointer is base, return      pop the frame
//!     goto resume K, by the frame's K       take the result
//! ```
//!
//! A `return` sets the result and goes to the exit. Each member leaves the stack pointer as it
//! found it, so the frame is then on top. A wrapper under the member's old name serves outside
//! callers.

use std::collections::{BTreeMap, BTreeSet};

use crate::cpp::body::{Callee, CppBody};
use crate::cpp::expression::{Expression, Precedence, Variable, Width};
use crate::cpp::liveness::live_before;
use crate::cpp::module::Signature;
use crate::cpp::statement::{Computation, Jump, Label, Statement};

/// Rust expects this alignment of its stack pointer.
const FRAME_ALIGNMENT: u32 = 16;

/// What a variable of the group is for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Purpose {
    /// The first parameter, which chooses the member.
    Member,
    /// It is this variable of every member that has one.
    Shared(Variable),
    /// It holds the argument for this parameter until the caller's own variables are saved.
    Argument(Variable),
    /// The stack pointer when the group was entered.
    Base,
    Frame,
    Result,
}

/// What a label of the group marks. Members and calls go by their numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Entry { member: usize },
    Within { member: usize, label: Label },
    Resume { call: usize },
    Exit,
}

struct Merger<'a> {
    members: &'a [&'a (Callee, CppBody)],
    address_width: Width,
    variables: BTreeMap<Purpose, Variable>,
    labels: BTreeMap<Place, Label>,
    /// How many calls from member to member have been written.
    calls: usize,
    statements: Vec<Statement>,
}

/// The function `group`, and a wrapper for each member that is `entered` from outside.
pub(super) fn merge(
    group: &Callee,
    members: &[&(Callee, CppBody)],
    entered: &BTreeSet<Callee>,
    address_width: Width,
) -> Vec<(Callee, CppBody)> {
    let (variables, labels, statements) = Default::default();
    let mut merger = Merger { members, address_width, variables, labels, calls: 0, statements };
    // Variables are numbered as they are first asked for, so the parameters come first.
    let choice = merger.value(Purpose::Member);
    for parameter in members.iter().flat_map(|(_, body)| body.parameters()) {
        merger.variable(Purpose::Shared(parameter));
    }
    let mut parameters: Vec<Variable> = merger.variables.values().copied().collect();
    parameters.sort();
    let parameters = parameters.iter().map(|parameter| parameter.width).collect();
    let signature = Signature { parameters, result: Some(Width::U64) };
    let wrappers: Vec<_> = (members.iter().enumerate())
        .filter(|(_, (callee, _))| entered.contains(callee))
        .map(|(member, (callee, body))| (callee.clone(), merger.wrapper(group, member, body)))
        .collect();

    merger.assign(Purpose::Base, merger.stack_pointer());
    merger.pick(choice, (0..members.len()).map(|member| Place::Entry { member }));
    (0..members.len()).for_each(|member| merger.member(member));
    merger.exit();

    let mut calls: BTreeSet<_> = members.iter().flat_map(|it| it.1.calls.clone()).collect();
    calls.retain(|callee| members.iter().all(|(member, _)| member != callee));
    let body = CppBody::new(signature, merger.statements, calls);
    [(group.clone(), body)].into_iter().chain(wrappers).collect()
}

fn number(value: u32) -> Expression {
    Expression::constant(value.into(), Width::U32)
}

impl Merger<'_> {
    fn stack_pointer(&self) -> Expression {
        Expression::new("stack_pointer".to_owned(), self.address_width, &[])
    }

    fn variable(&mut self, purpose: Purpose) -> Variable {
        let width = match purpose {
            Purpose::Shared(variable) | Purpose::Argument(variable) => variable.width,
            Purpose::Member => Width::U32,
            Purpose::Base | Purpose::Frame => self.address_width,
            Purpose::Result => Width::U64,
        };
        let index = self.variables.len();
        *self.variables.entry(purpose).or_insert(Variable { index, width })
    }

    fn value(&mut self, purpose: Purpose) -> Expression {
        Expression::variable(self.variable(purpose))
    }

    fn label(&mut self, place: Place) -> Label {
        let next = Label(self.labels.len());
        *self.labels.entry(place).or_insert(next)
    }

    fn assign(&mut self, purpose: Purpose, value: Expression) {
        let variable = self.variable(purpose);
        self.statements.push(Statement::assign(variable, value));
    }

    fn run(&mut self, function: &str, arguments: &[Expression]) {
        self.statements.push(Statement::run(Expression::call(function, arguments, Width::U32)));
    }

    fn mark(&mut self, place: Place) {
        let label = self.label(place);
        self.statements.push(Statement::Label(label));
    }

    fn goto(&mut self, place: Place) {
        let label = self.label(place);
        self.statements.push(Statement::Jump(Jump::Goto(None, label)));
    }

    /// Goes to that one of `places` whose number is `index`.
    fn pick(&mut self, index: Expression, mut places: impl Iterator<Item = Place>) {
        let Some(first) = places.next() else { return };
        let case = |(value, place)| (vec![value], Jump::Goto(None, self.label(place)));
        let cases: Vec<_> = (1..).zip(places).map(case).collect();
        if !cases.is_empty() {
            self.statements.push(Statement::Switch(index, cases));
        }
        self.goto(first);
    }

    /// The member of which `value` is a call.
    fn callee_of(&self, value: &Expression) -> Option<usize> {
        let call = value.call.as_ref()?;
        self.members.iter().position(|(callee, _)| callee.name() == call.function)
    }

    /// A member's expression, in the variables of the group.
    fn shared(&mut self, value: &Expression) -> Expression {
        value.with_variables(|variable| self.variable(Purpose::Shared(variable)))
    }

    /// So far, the group's variables are its parameters.
    fn wrapper(&self, group: &Callee, member: usize, body: &CppBody) -> CppBody {
        let mut arguments = vec![number(0); self.variables.len()];
        arguments[0] = number(member as u32);
        for parameter in body.parameters() {
            let shared = self.variables[&Purpose::Shared(parameter)];
            arguments[shared.index] = Expression::variable(parameter);
        }
        let call = Expression::call(&group.name(), &arguments, Width::U64);
        let statement = match body.signature.result {
            Some(_) => Statement::Jump(Jump::Return(Some(call))),
            None => Statement::run(call),
        };
        CppBody::new(body.signature.clone(), vec![statement], BTreeSet::new())
    }

    fn member(&mut self, member: usize) {
        let CppBody { signature, statements, .. } = &self.members[member].1;
        let live = live_before(statements);
        self.mark(Place::Entry { member });
        // WebAssembly starts each local at 0, and the shared variable may hold an earlier call's.
        for &local in live[0].iter().filter(|it| it.index >= signature.parameters.len()) {
            self.assign(Purpose::Shared(local), number(0));
        }
        for (statement, live_after) in statements.iter().zip(&live[1..]) {
            if let Statement::Compute(computation) = statement
                && let Some(callee) = self.callee_of(&computation.value)
            {
                self.call(callee, computation, live_after);
            } else {
                let statement = self.statement(member, statement);
                self.statements.push(statement);
            }
        }
        self.goto(Place::Exit);
    }

    /// A statement of `member` that calls no member, in the variables and labels of the group.
    fn statement(&mut self, member: usize, statement: &Statement) -> Statement {
        match statement {
            &Statement::Label(label) => {
                Statement::Label(self.label(Place::Within { member, label }))
            }
            Statement::Compute(computation) => Statement::Compute(self.computation(computation)),
            Statement::Jump(jump) => Statement::Jump(self.jump(member, jump)),
            Statement::JumpIf(test, jump) => {
                Statement::JumpIf(self.shared(test), self.jump(member, jump))
            }
            Statement::Switch(index, cases) => {
                let cases = cases.iter().map(|(it, jump)| (it.clone(), self.jump(member, jump)));
                let cases = cases.collect();
                Statement::Switch(self.shared(index), cases)
            }
        }
    }

    fn computation(&mut self, Computation { result, value }: &Computation) -> Computation {
        let result = result.map(|variable| self.variable(Purpose::Shared(variable)));
        Computation { result, value: self.shared(value) }
    }

    fn jump(&mut self, member: usize, jump: &Jump) -> Jump {
        let (first, place) = match jump {
            Jump::Goto(first, label) => {
                let first = first.as_ref().map(|first| self.computation(first));
                (first, Place::Within { member, label: *label })
            }
            Jump::Trap => return Jump::Trap,
            Jump::Return(None) => (None, Place::Exit),
            // Only a dispatch, the function that stands for `call_indirect`, returns a call. It
            // passes on its own parameters, which are the very variables that the callee reads.
            Jump::Return(Some(value)) => {
                if let Some(callee) = self.callee_of(value) {
                    (None, Place::Entry { member: callee })
                } else {
                    let result = self.members[member].1.signature.result;
                    let result = result.map(|_| self.variable(Purpose::Result));
                    (Some(Computation { result, value: self.shared(value) }), Place::Exit)
                }
            }
        };
        Jump::Goto(first, self.label(place))
    }

    /// Writes a call of the member `callee`, after which the caller still needs `live_after`.
    fn call(&mut self, callee: usize, call: &Computation, live_after: &BTreeSet<Variable>) {
        let parameters: Vec<Variable> = self.members[callee].1.parameters().collect();
        let arguments = call.value.call.iter().flat_map(|call| &call.arguments);
        for (&parameter, argument) in parameters.iter().zip(arguments) {
            let argument = self.shared(argument);
            self.assign(Purpose::Argument(parameter), argument);
        }

        // The call's number takes the frame's first four bytes, and the saved variables follow.
        let (mut saved, mut end) = (Vec::new(), 4);
        for &variable in live_after.iter().filter(|&&variable| Some(variable) != call.result) {
            saved.push((variable, end));
            end += variable.width.bits() / 8;
        }
        let (size, frame) =
            (number(end.next_multiple_of(FRAME_ALIGNMENT)), self.value(Purpose::Frame));
        self.assign(Purpose::Frame, self.stack_pointer().infix("-", Precedence::Sum, &size));
        self.run("set_stack_pointer", std::slice::from_ref(&frame));
        self.run("i32_store", &[frame.clone(), number(self.calls as u32)]);
        for &(variable, offset) in &saved {
            let arguments = [frame.clone(), self.value(Purpose::Shared(variable)), number(offset)];
            self.run(&format!("i{}_store", variable.width.bits()), &arguments);
        }
        for parameter in parameters {
            let argument = self.value(Purpose::Argument(parameter));
            self.assign(Purpose::Shared(parameter), argument);
        }
        self.goto(Place::Entry { member: callee });

        self.mark(Place::Resume { call: self.calls });
        self.calls += 1;
        for (variable, offset) in saved {
            let (load, arguments) =
                (format!("i{}_load", variable.width.bits()), [frame.clone(), number(offset)]);
            self.assign(
                Purpose::Shared(variable),
                Expression::call(&load, &arguments, variable.width),
            );
        }
        let above = frame.infix("+", Precedence::Sum, &size);
        self.statements.push(Statement::run(self.stack_pointer().set_to(&above)));
        if let Some(variable) = call.result {
            let result = self.value(Purpose::Result);
            self.assign(Purpose::Shared(variable), result);
        }
    }

    /// Returns from the group if it has no frame left, and else resumes the call of the top one.
    fn exit(&mut self) {
        self.mark(Place::Exit);
        self.assign(Purpose::Frame, self.stack_pointer());
        let frame = self.value(Purpose::Frame);
        let is_done = frame.infix("==", Precedence::Equality, &self.value(Purpose::Base));
        let result = self.value(Purpose::Result);
        self.statements.push(Statement::JumpIf(is_done, Jump::Return(Some(result))));
        let call = Expression::call("i32_load", &[frame], Width::U32);
        self.pick(call, (0..self.calls).map(|call| Place::Resume { call }));
    }
}
