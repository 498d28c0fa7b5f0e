//! Decides whose chains of tokens each `linked to` of a selector follows.

use super::term::{Anchor, CellTest, Owner, Term};

/// Gives each `linked to` the owners that are named beside it, or failing that in what it is linked to.
/// `outer` are those that are named round the whole term.
pub(super) fn choose_chains(term: &mut Term, outer: &[Owner]) {
    let named = named_owners(term);
    match term {
        Term::All(terms) => {
            let nearest: &[Owner] = if named.is_empty() { outer } else { &named };
            for term in terms {
                choose_chains(term, nearest);
            }
        }
        Term::Any(terms) => {
            for term in terms {
                choose_chains(term, outer);
            }
        }
        Term::Not(term) => choose_chains(term, outer),
        Term::Cell(CellTest::Linked(owners, anchor)) => {
            *owners = match anchor {
                Anchor::Tokens(start) if outer.is_empty() => named_owners(start),
                _ => outer.to_vec(),
            };
        }
        _ => {}
    }
}

/// Whose tokens a term is about. None if it does not say.
fn named_owners(term: &Term) -> Vec<Owner> {
    match term {
        Term::Owner(owner) => vec![*owner],
        Term::All(terms) => {
            // An owner that is named outright says more than one that is ruled out.
            let outright = terms.iter().filter(|term| matches!(term, Term::Owner(_)));
            outright.chain(terms).map(named_owners).find(|owners| !owners.is_empty()).unwrap_or_default()
        }
        Term::Any(terms) => {
            let each: Vec<Vec<Owner>> = terms.iter().map(named_owners).collect();
            if each.iter().any(Vec::is_empty) { Vec::new() } else { each.concat() }
        }
        Term::Not(negated) if negated.parts().iter().any(may_be_mine) => {
            vec![Owner::Friendly, Owner::Enemy, Owner::Neutral]
        }
        _ => Vec::new(),
    }
}

fn may_be_mine(term: &Term) -> bool {
    matches!(term, Term::Owner(Owner::My | Owner::Friendly | Owner::Seat(_)))
}
