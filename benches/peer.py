"""Random play beside OpenSpiel's C++, on one thread."""

import random
import statistics
import time

import pyspiel

from measure import MAIN_GAMES, SPELL, Measure, best, rate, table

CLASSICS = {
    "connect-four": "connect_four",
    "breakthrough": "breakthrough",
    "othello": "othello",
    "checkers": "checkers",
    "hex": "hex(board_size=11)",
}
MEAN_AIM = 0.8
LEAST_AIM = 0.5
CHESS_AIM = 0.1


def mean_length(game: pyspiel.Game) -> float:
    """The actions in a uniformly random game. The evaluator does not say how many it played."""
    chooser, games, actions = random.Random(0), 3000, 0
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(chooser.choice(state.legal_actions()))
            actions += 1
    return actions / games


def peer_rate(name: str) -> Measure:
    game = pyspiel.load_game(name)
    length = mean_length(game)

    def play(rollouts: int) -> float:
        # Python cannot call the evaluator, but a search of one simulation calls it once, at the root.
        bot = pyspiel.MCTSBot(
            game, pyspiel.RandomRolloutEvaluator(rollouts, 0), 1.0, 1, 1000, False, 0, False
        )
        started = time.perf_counter()
        root = bot.mcts_search(game.new_initial_state())
        seconds = time.perf_counter() - started
        assert root.explore_count == 1 and not root.children
        return rollouts * length / seconds

    rollouts = round(play(200) * SPELL / length)
    return lambda: play(rollouts)


def report() -> None:
    pairs = [
        measure for ours, theirs in CLASSICS.items() for measure in (rate(ours, "uniform"), peer_rate(theirs))
    ]
    pairs += [rate("chess", "uniform"), peer_rate("chess")]
    rates = best(pairs + [rate(game, "random") for game in MAIN_GAMES])
    classics = {game: (rates[2 * at], rates[2 * at + 1]) for at, game in enumerate(CLASSICS)}
    rows = [
        [game, "uniform", f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.2f}", f"{LEAST_AIM}"]
        for game, (ours, theirs) in classics.items()
    ]
    mean = statistics.geometric_mean(ours / theirs for ours, theirs in classics.values())
    rows.append(["geometric mean", "", "", "", f"{mean:.2f}", f"{MEAN_AIM}"])
    ours, theirs = rates[len(pairs) - 2 : len(pairs)]
    figures = [f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.2f}"]
    rows.append(["chess", "uniform", *figures, f"{CHESS_AIM}"])
    yardstick = classics["breakthrough"][1]
    for game, ours in zip(MAIN_GAMES, rates[len(pairs) :], strict=True):
        rows.append([game, "random", f"{ours:,.0f}", "its Breakthrough", f"{ours / yardstick:.3f}", ""])
    table(["Game", "Bot", "Actions a second", "OpenSpiel's", "Ratio", "Aim"], rows)
