-- The margin of each graded round, split into skill and luck.
SELECT variant, round_group(grp, is_dealer) AS grp, count(*) AS rounds,
    sum(margin) AS margin, sum(margin * margin) AS margin_squares,
    sum(skill) AS skill, sum(skill * skill) AS skill_squares,
    sum(margin - skill) AS luck, sum((margin - skill) ** 2) AS luck_squares
-- A side's first seat stands for it.
FROM _graded_rounds JOIN sides USING (game_key, side) WHERE seat = side
GROUP BY ALL
