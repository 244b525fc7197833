, lost AS (
    SELECT game_key, round, side, sum(points_lost) AS own
    FROM _decisions JOIN _seats USING (game_key, seat) GROUP BY ALL
), split AS (
    SELECT game_key, side, is_dealer, points - others_points / (side_count - 1) AS margin,
        (sum(coalesce(own, 0)) OVER (PARTITION BY game_key, round) - coalesce(own, 0))
            / (side_count - 1) - coalesce(own, 0) AS skill
    FROM _round_sides JOIN _analyses USING (game_key) JOIN _games USING (game_key)
    LEFT JOIN lost USING (game_key, round, side)
)
SELECT variant, {group} AS grp, count(*) AS rounds,
    sum(margin) AS margin, sum(margin ** 2) AS margin_squares,
    sum(skill) AS skill, sum(skill ** 2) AS skill_squares,
    sum(margin - skill) AS luck, sum((margin - skill) ** 2) AS luck_squares
FROM split JOIN sides USING (game_key, side)
GROUP BY ALL
