-- Rounds won and lost, and the margin over the mean of the other sides.
SELECT variant, round_group(grp, is_dealer) AS grp, count(*) AS rounds,
    count_if(points > most_other_points) AS won,
    count_if(points = most_other_points) AS tied,
    count_if(points < most_other_points) AS lost,
    sum(points - others_points / (side_count - 1)) AS margin,
    sum((points - others_points / (side_count - 1)) ** 2) AS margin_squares
FROM _round_scores JOIN sides USING (game_key, side) WHERE has_group(is_dealer)
GROUP BY ALL
