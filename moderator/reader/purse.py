"""The armies that he has to place, and what "o resto", "metade" and "o bônus" come to."""

from collections.abc import Sequence

from moderator.reader.book import Line, Share, Sight
from moderator.reader.reading import LARGEST_NUMBER
from moderator.rules.orders import Placement, Trade
from moderator.rules.placement import allowance, judge_placement
from moderator.rules.trade import best_set, judge_trade

_IN_TURN = (("BONUS",), ("FREE",), ("HALF",), ("ALL", "REST", ""))


class Purse:
    def __init__(self, sight: Sight, lines: Sequence[Line]) -> None:
        """`lines` say whether he trades."""
        self.sight, self.game = sight, (sight.board, sight.position, sight.seat)
        trades = [line for line in lines if isinstance(line, Trade)]
        is_hidden = sight.seat not in sight.position.hands  # His hand, from the operator.
        self.trade_value = sight.board.trade_value(sight.position.trades)
        self.traded = self.trade_value if (trades if is_hidden else judge_trade(*self.game, trades)) else 0
        self.allowance = allowance(*self.game, self.traded)

    def left(self, lines: Sequence[Line]) -> int:
        return self.allowance.total - sum(line.armies for line in self._placed(lines))

    @property
    def may_trade(self) -> bool:
        return not self.traded and bool(best_set(*self.game))

    def needs_a_trade(self, lines: Sequence[Line]) -> bool:
        """They place just what a trade would bring."""
        return self.left(lines) == -self.trade_value and self.may_trade

    def shared(self, standing: Sequence[Line], lines: Sequence[Line]) -> list[Line]:
        """A share that does not come out even is left as it is."""
        for parts in _IN_TURN:
            shares = [line for line in lines if isinstance(line, Share) and line.part in parts]
            sizes = {share: self._size(share, shares, (*standing, *lines)) for share in set(shares)}
            lines = [
                Placement(x.territory, n) if isinstance(x, Share) and (n := sizes.get(x)) else x
                for x in lines
            ]
        return list(lines)

    def _placed(self, lines: Sequence[Line]) -> list[Placement]:
        return [line for line in lines if isinstance(line, Placement) and self.sight.holds(line.territory)]

    def _size(self, share: Share, shares: Sequence[Share], lines: Sequence[Line]) -> int:
        board, placed, ways = (
            self.sight.board,
            self._placed(lines),
            2 if share.part == "HALF" else len(shares),
        )
        flooded = judge_placement(
            *self.game, [*placed, Placement(share.territory, LARGEST_NUMBER)], self.traded
        )
        armies = (
            judge_placement(*self.game, placed, self.traded).lost - flooded.lost
        )  # All that could go there.
        if share.part == "BONUS":
            continent = board.territories[share.territory].continent
            armies = min(armies, self.allowance.bonuses.get(continent, 0))
            ways = sum(each.territory in board.members[continent] for each in shares)
        else:
            armies = min(armies * ways, self.allowance.free if share.part == "FREE" else self.left(lines))
        is_unsaid = not share.part and 1 < ways != armies  # Several places and no amounts.
        return 0 if armies % ways or is_unsaid else max(armies // ways, 0)
