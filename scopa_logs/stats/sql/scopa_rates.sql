-- Scope that a side made and conceded.
SELECT variant, round_group(grp, is_dealer) AS grp, count(*) AS rounds,
    sum(scope) AS made, sum(scope * scope) AS made_squares,
    sum(others_scope) AS conceded, sum(others_scope * others_scope) AS conceded_squares
FROM _round_scores JOIN sides USING (game_key, side) WHERE has_group(is_dealer)
GROUP BY ALL
