-- How many rounds of the chosen games come from scoresheets, and how many of those lack a dealer.
SELECT grp, count(*) AS rounds, count(*) - count(is_dealer) AS without_dealer
FROM (SELECT DISTINCT grp, game_key FROM chosen) JOIN _sheet_sides USING (game_key)
-- The first side's row stands for its round.
WHERE side = 1
GROUP BY ALL
