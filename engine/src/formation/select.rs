//! The questions that a selector answers about a game: which cells, which tokens, and whether one fits.

use super::evaluator::Evaluator;
use super::scene::{Scene, View};
use super::selector::Selector;
use crate::board::{Bits, Cell, CellSet, sized};
use crate::state::{CardId, Place, Token, TokenId, TokenList, Tokens};
use crate::text::Result;
use crate::work::cost;

impl Selector {
    /// Runs one question about it, and says where it is written if that fails.
    #[inline(always)]
    pub(super) fn asking<S: Scene, T>(
        &self,
        scene: &mut S,
        view: View<'_>,
        question: impl FnOnce(&mut Evaluator<'_, '_, S>) -> Result<T>,
    ) -> Result<T> {
        scene.start_selector(&self.text, self.span);
        let answer = match scene.meter().spend(self.cost) {
            Ok(()) => question(&mut Evaluator { scene, view }),
            Err(stop) => Err(stop),
        };
        scene.stop_selector();
        answer.map_err(|problem| problem.at(self.span))
    }

    /// The cells that fit, or that hold a token that fits.
    #[inline]
    pub fn cells<S: Scene>(&self, scene: &mut S, view: View<'_>) -> Result<CellSet> {
        self.asking(scene, view, |evaluator| {
            if let Some(&among) = self.neighbours.get(evaluator.forward())
                && let Some(origin) = evaluator.origin_cell()
            {
                return evaluator.fitting_neighbours(&self.plan, origin, among);
            }
            sized!(evaluator.scene.board(), B => {
                evaluator.narrow(&self.plan, None, B::read(evaluator.scene.board().all())).map(B::into_set)
            })
        })
    }

    /// [`Selector::cells`], as a set that is sized to the board.
    #[inline]
    pub(super) fn bits<B: Bits, S: Scene>(&self, scene: &mut S, view: View<'_>) -> Result<B> {
        scene.meter().add(self.cost);
        let all = B::read(scene.board().all());
        Evaluator { scene, view }.narrow(&self.plan, None, all).map_err(|problem| problem.at(self.span))
    }

    /// Those of some cells that fit.
    pub fn keep_cells<S: Scene>(&self, scene: &mut S, view: View<'_>, cells: &CellSet) -> Result<CellSet> {
        self.asking(scene, view, |evaluator| {
            sized!(evaluator.scene.board(), B => {
                evaluator.narrow(&self.plan, None, B::read(cells)).map(B::into_set)
            })
        })
    }

    /// The tokens that fit, oldest first. Only those on the board, unless the selector says otherwise.
    pub fn tokens<S: Scene>(&self, scene: &mut S, view: View<'_>) -> Result<TokenList> {
        let mut found = TokenList::new();
        let add_layer = |tokens: &Tokens, layer: usize, cells: &CellSet| {
            found.reserve(cells.len());
            cells.each(|cell| {
                if let Some(token) = tokens.at(layer, cell) {
                    found.push(token);
                }
            });
        };
        let others = self.asking(scene, view, |evaluator| self.search(evaluator, add_layer))?;
        for &token in &others {
            found.push(token);
        }
        scene.meter().add_each(found.len(), cost::VISIT);
        scene.state().tokens.sort_by_age(&mut found);
        Ok(found)
    }

    /// Whether a token fits some of the [parts](Selector::steady_parts).
    pub fn fits_parts<S: Scene>(
        &self,
        scene: &mut S,
        view: View<'_>,
        id: TokenId,
        places: &[usize],
    ) -> Result<bool> {
        self.asking(scene, view, |evaluator| {
            for &place in places {
                if !evaluator.fits(&self.term.parts()[place], id)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    /// How many [`Selector::tokens`] would list.
    pub fn count<S: Scene>(&self, scene: &mut S, view: View<'_>) -> Result<usize> {
        let mut count = 0;
        let others =
            self.asking(scene, view, |evaluator| self.search(evaluator, |_, _, cells| count += cells.len()))?;
        Ok(count + others.len())
    }

    /// Gives `visit_layer` one cell for each of a layer's fitting tokens. Tokens that no one cell can
    /// stand for are tried one by one, and those of them that fit are returned.
    #[inline]
    fn search<S: Scene>(
        &self,
        evaluator: &mut Evaluator<'_, '_, S>,
        mut visit_layer: impl FnMut(&Tokens, usize, &CellSet),
    ) -> Result<TokenList> {
        let mut one_by_one = TokenList::new();
        for layer in 0..evaluator.scene.state().tokens.layers() {
            let tokens = &evaluator.scene.state().tokens;
            let mut candidates = tokens.occupied(layer).clone();
            if candidates.meets(tokens.large()) {
                evaluator.scene.meter().add_each(tokens.large().len(), cost::COPY);
                self.separate_large_tokens(tokens, layer, &mut candidates, &mut one_by_one);
            }
            let cells = evaluator.narrow_on_layer(&self.term, layer, &candidates)?;
            visit_layer(&evaluator.scene.state().tokens, layer, &cells);
        }
        let tokens = &evaluator.scene.state().tokens;
        evaluator.scene.meter().add_each(tokens.stored().len(), cost::SCAN);
        for &id in tokens.stored() {
            match tokens.get(id).place {
                Place::Pile(..) if !self.in_piles => {}
                Place::Inside(_) if !self.off_board => {}
                _ => one_by_one.push(id),
            }
        }
        let mut fitting = TokenList::new();
        for &id in &one_by_one {
            evaluator.scene.meter().spend(self.cost - cost::STEP)?;
            if evaluator.finds(&self.term, id)? {
                fitting.push(id);
            }
        }
        Ok(fitting)
    }

    /// Takes the tokens that cover several cells out of `candidates`. If it matters where they stand
    /// they join `one_by_one`, and otherwise each is put back as its corner cell.
    #[inline]
    fn separate_large_tokens(
        &self,
        tokens: &Tokens,
        layer: usize,
        candidates: &mut CellSet,
        one_by_one: &mut TokenList,
    ) {
        *candidates -= tokens.large();
        (tokens.occupied(layer) & tokens.large()).each(|cell| {
            match tokens.at(layer, cell).filter(|&id| tokens.get(id).cell == Some(cell)) {
                Some(id) if self.tests_cells => one_by_one.push(id),
                Some(_) => candidates.insert(cell),
                None => {}
            }
        });
    }

    /// Keeps the tokens that fit, or with `fitting` false those that do not.
    pub fn keep_tokens<S: Scene>(
        &self,
        scene: &mut S,
        view: View<'_>,
        list: &mut TokenList,
        fitting: bool,
    ) -> Result<()> {
        self.asking(scene, view, |evaluator| self.sort_out(evaluator, list, fitting))
    }

    #[inline]
    fn sort_out<S: Scene>(
        &self,
        evaluator: &mut Evaluator<'_, '_, S>,
        list: &mut TokenList,
        fitting: bool,
    ) -> Result<()> {
        evaluator.scene.meter().add_each(list.len(), cost::VISIT);
        // Those that cover one cell of the first token's layer are tried all at once.
        let tokens = &evaluator.scene.state().tokens;
        let layer = match list.first() {
            Some(&first) => tokens.get(first).layer,
            None => 0,
        };
        let cells: CellSet = list.iter().filter_map(|&id| only_cell(tokens.get(id), layer)).collect();
        let cells = evaluator.narrow_on_layer(&self.term, layer.into(), &cells)?;
        let mut kept = 0;
        for position in 0..list.len() {
            let id = list[position];
            let fits = match only_cell(evaluator.scene.state().tokens.get(id), layer) {
                Some(cell) => cells.contains(cell),
                None => {
                    evaluator.scene.meter().spend(self.cost - cost::STEP)?;
                    evaluator.fits(&self.term, id)?
                }
            };
            if fits == fitting {
                list[kept] = id;
                kept += 1;
            }
        }
        list.truncate(kept);
        Ok(())
    }

    /// Whether a token fits, wherever it is.
    pub fn fits<S: Scene>(&self, scene: &mut S, view: View<'_>, token: TokenId) -> Result<bool> {
        self.asking(scene, view, |evaluator| evaluator.fits(&self.term, token))
    }

    /// Whether [`Selector::tokens`] would list a token.
    pub fn finds<S: Scene>(&self, scene: &mut S, view: View<'_>, token: TokenId) -> Result<bool> {
        self.asking(scene, view, |evaluator| evaluator.finds(&self.term, token))
    }

    /// Whether a card fits. A card has no owner and is on no cell.
    pub fn fits_card<S: Scene>(&self, scene: &mut S, view: View<'_>, card: CardId) -> Result<bool> {
        self.asking(scene, view, |evaluator| evaluator.card_fits(&self.term, card))
    }
}

/// A token's cell, if it covers just one and on this layer of the board.
#[inline]
fn only_cell(token: &Token, layer: u8) -> Option<Cell> {
    if token.place == Place::Board && token.layer == layer && token.size == (1, 1) {
        token.cell
    } else {
        None
    }
}
