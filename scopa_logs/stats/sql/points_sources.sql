-- A side's points, and how often it won each of them.
SELECT variant, round_group(grp, is_dealer) AS grp, count(*) AS rounds,
    sum(points) AS points, sum(points * points) AS points_squares,
    count_if(won_cards) AS cards, count_if(won_coins) AS coins,
    count_if(settebello) AS settebello, count_if(won_primiera) AS primiera,
    sum(scope) AS scope, sum(scope * scope) AS scope_squares,
    sum(extras) AS extras, sum(extras * extras) AS extras_squares
FROM _round_scores JOIN sides USING (game_key, side) WHERE has_group(is_dealer)
GROUP BY ALL
