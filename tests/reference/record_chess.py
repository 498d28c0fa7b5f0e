"""Records random games of python-chess: `record_chess.py [GAMES] > chess.jsonl`.

With no number, it keeps the first games that between them show each ending and special move twice.
"""

import collections
import itertools
import json
import random
import sys

import chess

FEATURES = 9


def ending(board: chess.Board) -> str | None:
    """Draws that a player may claim end the game at once."""
    for way, holds in [
        ("checkmate", board.is_checkmate()),
        ("insufficient material", board.is_insufficient_material()),
        ("threefold repetition", board.is_repetition(3)),
        ("stalemate", board.is_stalemate()),
        ("the fifty-move rule", board.halfmove_clock >= 100),
    ]:
        if holds:
            return way
    return None


def play(seed: int) -> tuple[dict, set[str]]:
    chooser, board = random.Random(seed), chess.Board()
    moves, legal, features = [], [], set()
    while not (way := ending(board)):
        offered = sorted(board.legal_moves, key=chess.Move.uci)
        move = chooser.choice(offered)
        words = [chess.square_name(move.from_square), chess.square_name(move.to_square)]
        if move.promotion:
            words.append(chess.piece_name(move.promotion))
        for feature, holds in [
            ("short castling", board.is_kingside_castling(move)),
            ("long castling", board.is_queenside_castling(move)),
            ("en passant", board.is_en_passant(move)),
            ("promotion", move.promotion),
        ]:
            if holds:
                features.add(feature)
        moves.append(" ".join(words))
        legal.append(len(offered))
        board.push(move)
    winners = [] if way != "checkmate" else ["p1" if board.turn == chess.BLACK else "p2"]
    final = str(board).replace(" ", "").split("\n")
    record = {"seed": seed, "moves": moves, "legal": legal, "winners": winners, "way": way, "final": final}
    return record, features | {way}


def main() -> None:
    if len(sys.argv) > 1:
        for seed in range(int(sys.argv[1])):
            print(json.dumps(play(seed)[0], separators=(",", ":")))
        return
    shown = collections.Counter()
    for seed in itertools.count():
        record, features = play(seed)
        if any(shown[feature] < 2 for feature in features):
            shown.update(features)
            print(json.dumps(record, separators=(",", ":")))
        if len(shown) == FEATURES and min(shown.values()) >= 2:
            return


if __name__ == "__main__":
    main()
